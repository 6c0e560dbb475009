import { z } from "zod";
import { isLoopback, webUrlOf } from "./github-url";
import { webUrl } from "./responses";
import { createTransport } from "./transport";

export interface AppWishes {
  name: string;
  homeUrl: string;
  redirectUrl: string;
  /** Where sign-in with GitHub returns. */
  callbackUrl: string;
  /** Null when GitHub could not reach it. */
  webhookUrl: string | null;
  /** Only its owner, or the members of the organization that owns it, can sign in with a private App or install it. */
  isPublic: boolean;
  checkRun: boolean;
  resolveThreads: boolean;
}

const WEBHOOK_EVENTS = [
  "issue_comment",
  "pull_request",
  "pull_request_review",
  "pull_request_review_comment",
  "pull_request_review_thread",
];

const PRIVATE_HOST =
  /^[^.]+$|\.(local|localhost|internal|lan|test|home\.arpa)$|^(0|10|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/;

/** Judged from the address alone, without a request. */
export function isPublicAddress(address: string): boolean {
  const url = new URL(address);
  return !isLoopback(url) && !PRIVATE_HOST.test(url.hostname);
}

export function appManifest({ name, homeUrl, redirectUrl, callbackUrl, webhookUrl, ...wishes }: AppWishes): object {
  return {
    name,
    url: homeUrl,
    redirect_url: redirectUrl,
    callback_urls: [callbackUrl],
    public: wishes.isPublic,
    default_permissions: {
      metadata: "read",
      pull_requests: "write",
      // Also lets a sign-in see which organizations the person is in.
      members: "read",
      issues: "read",
      statuses: "read",
      checks: wishes.checkRun ? "write" : "read",
      contents: wishes.resolveThreads ? "write" : "read",
    },
    // GitHub refuses an address that it cannot reach, and events without one.
    ...(webhookUrl && { hook_attributes: { url: webhookUrl, active: true }, default_events: WEBHOOK_EVENTS }),
  };
}

/** Where the browser posts the manifest. With no organization, the App belongs to whoever is signed in there. */
export function newAppUrl(apiUrl: string, organization: string, state: string): string {
  const owner = organization && `/organizations/${encodeURIComponent(organization)}`;
  return `${webUrlOf(apiUrl)}${owner}/settings/apps/new?state=${state}`;
}

const CreatedApp = z.object({
  id: z.number(),
  slug: z.string(),
  html_url: webUrl,
  owner: z.object({ login: z.string() }),
  permissions: z.record(z.string(), z.string()),
  pem: z.string(),
  client_id: z.string(),
  client_secret: z.string(),
  webhook_secret: z.string().nullable(),
});
export type CreatedApp = z.infer<typeof CreatedApp>;

/** Trades the code that GitHub sent back for the App's credentials, which it gives once. */
export async function convertManifest(apiUrl: string, code: string): Promise<CreatedApp> {
  const reply = await createTransport({ apiUrl, credentials: { kind: "anonymous" } }).write(
    {
      action: "hand over the new App",
      whenMissing: "GitHub no longer knows the code for the new App: it lasts an hour, and works once.",
      method: "POST",
      url: `/app-manifests/${encodeURIComponent(code)}/conversions`,
      schema: CreatedApp,
    },
    null,
  );
  return reply.data;
}
