import { z } from "zod";
import { messageOf } from "@/lib/app-error";
import { NetworkError } from "@/lib/network/network-error";
import { mask } from "@/lib/secrets/mask";
import { GitHubError } from "./github-error";
import type { GitHubConfig } from "./types";

/** What a request is for, in the words that a failure's message needs. */
export interface Purpose {
  /** Completes "could not …": `read acme/shop#12`. */
  action: string;
  /** As GitHub's settings pages name it: `Pull requests: write`. */
  permission?: string;
  /** Replaces the usual advice for a 404. */
  whenMissing?: string;
  /**
   * The request places inline comments. GitHub keeps rewording its error for a bad position, so any 422 with no other
   * known cause counts as that error.
   */
  anchored?: boolean;
}

const Answer = z.object({
  status: z.number(),
  headers: z.record(z.string(), z.coerce.string()),
  data: z.unknown(),
});
type Answer = z.infer<typeof Answer>;

const ErrorBody = z.object({
  message: z.string(),
  errors: z
    .array(z.union([z.string(), z.object({ field: z.string(), message: z.string(), code: z.string() }).partial()]))
    .catch([]),
});

const SystemError = z.object({ code: z.string().optional(), syscall: z.string().optional(), message: z.string() });

const MASKED = "[token]";
const DEFAULT_WAIT_MS = 60_000;
const BAD_EVENT = /your own pull request|not permitted to approve/i;

/** The HTTP answer inside an error thrown by Octokit; null when none came. */
export function answerIn(error: unknown): Answer | null {
  return z.object({ response: Answer }).safeParse(error).data?.response ?? null;
}

/** @param token what the request carried, which GitHub or a proxy before it may quote back */
export function sortFailure(error: unknown, purpose: Purpose, config: GitHubConfig, token: string | null): GitHubError {
  const answer = answerIn(error);
  return withoutToken(answer ? sortAnswer(answer, purpose, config, token) : sortSilence(error, purpose, config), token);
}

export function withoutToken({ fault, message, retryAfterMs }: GitHubError, token: string | null): GitHubError {
  return new GitHubError(fault, mask(message, token, MASKED), { retryAfterMs: retryAfterMs ?? undefined });
}

export function notGitHub({ apiUrl }: GitHubConfig, detail: string): GitHubError {
  return new GitHubError(
    "refused",
    `${apiUrl} does not answer like GitHub's API (${detail}). Check the GitHub address: github.com, or https://HOST/api/v3 for Enterprise Server.`,
  );
}

function sortAnswer(answer: Answer, purpose: Purpose, config: GitHubConfig, token: string | null): GitHubError {
  const { status, headers } = answer;
  const explanation = explanationIn(answer.data, token);
  const said = explanation ?? "";

  if (status >= 500 || status === 408) {
    return new GitHubError("unclear", `GitHub answered ${status} when asked to ${purpose.action}. Try again shortly.`);
  }
  const waitMs = rateLimitWait(answer, said);
  if (waitMs !== null) return rateLimited(waitMs, config);
  if (explanation === null && status !== 422) return notGitHub(config, `HTTP ${status}`);
  if (status === 401) return new GitHubError("auth", badCredentials(said, config));
  if (status === 403) return new GitHubError("permission", forbidden(said, headers, purpose, config));
  if (status === 404) return new GitHubError("not_found", purpose.whenMissing ?? missing(purpose, config));

  const refusal = `GitHub refused to ${purpose.action}: ${said || `HTTP ${status}`}.`;
  if (status === 422 && BAD_EVENT.test(said)) return new GitHubError("event_refused", refusal);
  if (/one pending review/i.test(said)) {
    return new GitHubError("refused", `${refusal} Submit or discard that draft on GitHub, then try again.`);
  }
  return new GitHubError(status === 422 && purpose.anchored ? "anchor_refused" : "refused", refusal);
}

/** GitHub's own words, or null when the body is not one of GitHub's. */
function explanationIn(data: unknown, token: string | null): string | null {
  const body = ErrorBody.safeParse(data).data;
  if (!body) return null;
  const details = body.errors.map((error) =>
    typeof error === "string" ? error : [error.field, error.message ?? error.code].filter(Boolean).join(" "),
  );
  return mask(details.join("; ") || body.message, token, MASKED)
    .slice(0, 500)
    .replace(/\.$/, "");
}

function rateLimitWait({ status, headers }: Answer, said: string): number | null {
  if (status === 422) return /submitted too quickly/i.test(said) ? DEFAULT_WAIT_MS : null;
  if (status !== 403 && status !== 429) return null;
  if (/^\d+$/.test(headers["retry-after"] ?? "")) return Number(headers["retry-after"]) * 1000;
  const resetMs = Number(headers["x-ratelimit-reset"]) * 1000;
  if (headers["x-ratelimit-remaining"] === "0" && resetMs) return Math.max(resetMs - Date.now(), 0) + 1000;
  return status === 429 || headers["retry-after"] || /rate limit/i.test(said) ? DEFAULT_WAIT_MS : null;
}

function rateLimited(waitMs: number, { credentials }: GitHubConfig): GitHubError {
  const wait = waitMs < 120_000 ? `${Math.ceil(waitMs / 1000)} s` : `${Math.ceil(waitMs / 60_000)} min`;
  const clock = new Date(Date.now() + waitMs).toISOString().slice(11, 16);
  const fix = credentials.kind === "anonymous" ? " Add a token to raise the limit from 60 requests an hour." : "";
  return new GitHubError(
    "rate_limited",
    `GitHub's rate limit is used up. Try again in ${wait}, at ${clock} UTC.${fix}`,
    {
      retryAfterMs: waitMs,
    },
  );
}

function badCredentials(said: string, { credentials, apiUrl }: GitHubConfig): string {
  const { host } = new URL(apiUrl);
  if (credentials.kind === "anonymous")
    return `${host} requires sign-in. Add a GitHub token in Settings, or set GH_TOKEN.`;
  if (credentials.kind === "token") {
    return `${host} rejected the token (${said}). It is mistyped, expired, revoked or for another host: replace it with a new one.`;
  }
  return /'(exp|iat)'/.test(said)
    ? `${host} rejected the App's sign-in because this machine's clock is wrong. Set the clock and try again.`
    : `${host} rejected the App's credentials (${said}). Check that the App id and the private key belong to the same App.`;
}

function forbidden(said: string, headers: Answer["headers"], purpose: Purpose, { credentials }: GitHubConfig): string {
  const refusal = `GitHub refused to ${purpose.action}: ${said}.`;
  if (headers["x-github-sso"]) return `${refusal} Authorize the token for the organization's single sign-on.`;
  const permission = acceptedPermission(headers["x-accepted-github-permissions"]) ?? purpose.permission;
  if (!permission || !/not accessible by/i.test(said)) return refusal;
  if (permission.startsWith("Checks") && /personal access token/i.test(said)) {
    return `${refusal} Only a GitHub App or a classic token can read check runs.`;
  }
  return credentials.kind === "app"
    ? `${refusal} Give the App the "${permission}" permission, and accept the change on its installation.`
    : `${refusal} Give the token the "${permission}" permission for this repository.`;
}

/** `pull_requests=write; issues=write` lists alternatives: prefer the one that the rest of the product needs. */
function acceptedPermission(header: string | undefined): string | undefined {
  const [, name, level] = /(pull_requests)=(\w+)/.exec(header ?? "") ?? /(\w+)=(read|write)/.exec(header ?? "") ?? [];
  if (name === "statuses") return `Commit statuses: ${level}`;
  return name && `${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll("_", " ")}: ${level}`;
}

function missing({ action, permission }: Purpose, { credentials }: GitHubConfig): string {
  const access =
    credentials.kind === "anonymous"
      ? "add a GitHub token in Settings or set GH_TOKEN"
      : `give the ${credentials.kind === "app" ? "App" : "token"} access to it${permission ? ` with "${permission}"` : ""}`;
  return `Could not ${action}: GitHub says it does not exist. Check the spelling; if the repository is private, ${access}.`;
}

function sortSilence(error: unknown, { action }: Purpose, { apiUrl }: GitHubConfig): GitHubError {
  const { host } = new URL(apiUrl);
  const root = rootCause(error);
  if (root instanceof NetworkError) return new GitHubError("unreachable", root.message);
  const { code = "", syscall = "", message = "" } = SystemError.safeParse(root).data ?? {};

  if (/CERT|WRONG_VERSION_NUMBER/.test(code)) {
    return new GitHubError(
      "unreachable",
      `No secure connection to ${host} could be made (${code}). Check the GitHub address, and the server's certificate.`,
    );
  }
  if (/^(connect|getaddrinfo)$/.test(syscall) || code === "UND_ERR_CONNECT_TIMEOUT") {
    return new GitHubError(
      "unreachable",
      `Could not reach ${host} (${code || message}). Check the GitHub address and this machine's network.`,
    );
  }
  return new GitHubError(
    "unclear",
    `${host} gave no complete answer when asked to ${action} (${messageOf(root)}). Try again shortly.`,
  );
}

function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}
