import { randomBytes } from "node:crypto";
import { z } from "zod";
import { isLoopback } from "@/lib/github/github-url";
import { registerApp } from "@/lib/sample/github/apps";
import { notFound, Refusal } from "@/lib/sample/github/replies";
import { Permissions } from "@/lib/sample/github/state";
import { parseBody, userJson, type Route } from "./route";

const CODE_LIFETIME_MS = 3_600_000;
const PERSONAL_ACCOUNT = "sample-admin";

const Manifest = z
  .object({
    url: z.url(),
    name: z.string().max(34),
    redirect_url: z.url(),
    callback_urls: z.array(z.url()).max(10).default([]),
    public: z.boolean().default(false),
    hook_attributes: z
      .object({ url: z.url().refine((url) => !isLoopback(new URL(url)), "Hook url is not supported") })
      .optional(),
    default_permissions: Permissions,
    default_events: z.array(z.string()).default([]),
  })
  .refine((it) => it.hook_attributes || it.default_events.length === 0, "Hook url cannot be blank")
  .refine(
    (it) => it.default_permissions.issues || !it.default_events.includes("issue_comment"),
    "Default events are not supported by permissions: issue_comment",
  );

/** The page on which a person confirms a manifest. */
export const newAppPage: Route = {
  method: "POST",
  paths: ["/settings/apps/new", "/organizations/:org/settings/apps/new"],
  writes: true,
  async handle({ request, params, state }) {
    const manifest = parseBody(Manifest, JSON.parse(String((await request.formData()).get("manifest"))));
    const code = randomBytes(20).toString("hex");
    state.manifests.push({
      code,
      slug: manifest.name.toLowerCase().replace(/\W+/g, "-"),
      owner: params.org ?? PERSONAL_ACCOUNT,
      permissions: manifest.default_permissions,
      hasWebhook: manifest.hook_attributes !== undefined,
      callbackUrl: manifest.callback_urls[0],
      isPublic: manifest.public,
      expiresMs: Date.now() + CODE_LIFETIME_MS,
    });
    const back = new URL(manifest.redirect_url);
    back.search = String(new URLSearchParams({ code, state: new URL(request.url).searchParams.get("state") ?? "" }));
    const page = `<!doctype html><title>Stand-in GitHub</title><a href="${back.href}">Create GitHub App</a>`;
    return new Response(page, { headers: { "content-type": "text/html" } });
  },
};

/** A code works once. The App is not installed anywhere yet. */
export const convertManifest: Route = {
  method: "POST",
  paths: ["/api/v3/app-manifests/:code/conversions"],
  writes: true,
  async handle({ params, state, webUrl }) {
    const manifest = state.manifests.find(({ code, expiresMs }) => code === params.code && expiresMs > Date.now());
    if (!manifest) throw notFound();
    state.manifests = state.manifests.filter((other) => other !== manifest);
    const { slug, owner, permissions, hasWebhook, callbackUrl, isPublic } = manifest;
    if (state.apps.some((app) => app.slug === slug)) throw new Refusal(422, "Name is already in use");
    const { id, privateKey } = await registerApp(state, {
      slug,
      owner,
      permissions,
      repos: [],
      tokenLifetimeSeconds: 3600,
    });
    const secret = (): string => randomBytes(20).toString("hex");
    const client = { clientId: `Iv23li${id}`, clientSecret: secret() };
    if (callbackUrl) state.oauthClients.push({ ...client, callbackUrl, app: { id, isPublic }, codes: [] });
    return Response.json(
      {
        id,
        slug,
        permissions,
        owner: userJson(owner),
        html_url: `${webUrl}/github-apps/${slug}`,
        pem: privateKey,
        webhook_secret: hasWebhook ? secret() : null,
        client_id: client.clientId,
        client_secret: client.clientSecret,
      },
      { status: 201 },
    );
  },
};
