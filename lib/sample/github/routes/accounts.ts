import { randomBytes } from "node:crypto";
import { z } from "zod";
import { authenticate, authenticateApp, bearerOf, signedIn } from "@/lib/sample/github/access";
import { cacheable, notFound, Refusal } from "@/lib/sample/github/replies";
import { reaches, timestamp, type Token } from "@/lib/sample/github/state";
import { findRepo, parseBody, userJson, type Exchange, type Route } from "./route";

const TokenRequest = z.object({ repositories: z.array(z.string()).optional() });

function get(path: string, handle: Route["handle"]): Route {
  return { method: "GET", paths: [`/api/v3${path}`], writes: false, handle };
}

function callerOf({ state, request }: Exchange): Token {
  return signedIn(authenticate(state, bearerOf(request)));
}

export const getMeta = get("/meta", ({ request }) => cacheable(request, { verifiable_password_authentication: false }));

export const getUser = get("/user", (exchange) => {
  const { kind, login, scopes } = callerOf(exchange);
  if (kind === "installation") throw new Refusal(403, "Resource not accessible by integration");
  const id = exchange.state.people.find((person) => person.login === login)?.id;
  return cacheable(exchange.request, { ...userJson(login), id }, scopes && { "x-oauth-scopes": scopes.join(", ") });
});

export const getApp = get("/app", ({ state, request, webUrl }) => {
  const { id, slug, owner, permissions, repos } = authenticateApp(state, request);
  return cacheable(request, {
    id,
    slug,
    permissions,
    owner: userJson(owner),
    html_url: `${webUrl}/github-apps/${slug}`,
    installations_count: repos?.length === 0 ? 0 : 1,
  });
});

export const getInstallation = get("/repos/:owner/:name/installation", (exchange) => {
  const app = authenticateApp(exchange.state, exchange.request);
  if (!reaches(app, findRepo(exchange))) throw notFound();
  return cacheable(exchange.request, { id: app.installationId, app_id: app.id, permissions: app.permissions });
});

export const createInstallationToken: Route = {
  method: "POST",
  paths: ["/api/v3/app/installations/:id/access_tokens"],
  writes: true,
  handle({ state, request, params, body }) {
    const app = authenticateApp(state, request);
    if (params.id !== String(app.installationId)) throw notFound();

    const asked = parseBody(TokenRequest, body).repositories?.map((name) => name.toLowerCase());
    const repos = state.repos.filter(
      (repo) => reaches(app, repo) && (asked?.includes(repo.name.toLowerCase()) ?? true),
    );
    if (asked?.some((name) => !repos.some((repo) => repo.name.toLowerCase() === name))) {
      throw new Refusal(
        422,
        "There is at least one repository that does not exist or is not accessible to the parent installation.",
      );
    }

    const token: Token = {
      token: `ghs_${app.id}_${randomBytes(48).toString("base64url")}`,
      kind: "installation",
      login: `${app.slug}[bot]`,
      permissions: app.permissions,
      repos: repos.map((repo) => `${repo.owner}/${repo.name}`),
      expiresAt: timestamp(Date.now() + app.tokenLifetimeSeconds * 1000),
    };
    state.tokens = [...state.tokens.filter(({ expiresAt }) => !expiresAt || expiresAt > timestamp()), token];
    return Response.json(
      { token: token.token, expires_at: token.expiresAt, permissions: app.permissions },
      { status: 201 },
    );
  },
};
