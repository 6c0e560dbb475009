import { createHash } from "node:crypto";
import { z } from "zod";
import { messageOf } from "@/lib/app-error";
import { fetchWhole } from "@/lib/network/http-fetch";
import { GitHubError } from "./github-error";
import { webUrlOf } from "./github-url";

export interface OAuthClient {
  apiUrl: string;
  clientId: string;
  secret(): string;
}

export interface UserToken {
  token: string;
  /** Both are null when the App's tokens do not expire. */
  expiresAt: Date | null;
  refreshToken: string | null;
}

/** A refresh holds a lock, and must end well within its transaction. */
const TIMEOUT_MS = 12_000;
const SPENT = ["bad_verification_code", "bad_refresh_token"];

/** GitHub refuses inside a 200. */
const Answer = z.union([
  z.object({
    access_token: z.string(),
    expires_in: z.coerce.number().optional(),
    refresh_token: z.string().optional(),
  }),
  z.object({ error: z.string().regex(/^\w{1,60}$/) }),
]);

export function authorizeUrl(
  { apiUrl, clientId }: OAuthClient,
  { redirectUri, state, verifier }: { redirectUri: string; state: string; verifier: string },
): string {
  const query = new URLSearchParams({
    client_id: clientId,
    redirect_uri: redirectUri,
    state,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
  });
  return `${webUrlOf(apiUrl)}/login/oauth/authorize?${query}`;
}

/** Null when the code is wrong or used. */
export function redeemCode(
  client: OAuthClient,
  { code, redirectUri, verifier }: { code: string; redirectUri: string; verifier?: string },
): Promise<UserToken | null> {
  return requestToken(client, { code, redirect_uri: redirectUri, ...(verifier && { code_verifier: verifier }) });
}

/** Ends both the old token and `refreshToken`. Null when that was revoked, used or too old. */
export function refreshUserToken(client: OAuthClient, refreshToken: string): Promise<UserToken | null> {
  return requestToken(client, { grant_type: "refresh_token", refresh_token: refreshToken });
}

async function requestToken(client: OAuthClient, grant: Record<string, string>): Promise<UserToken | null> {
  const url = new URL(`${webUrlOf(client.apiUrl)}/login/oauth/access_token`);
  const body = new URLSearchParams({ client_id: client.clientId, client_secret: client.secret(), ...grant });
  const noToken = (cause: string): GitHubError =>
    new GitHubError("unreachable", `${url.host} gave no token (${cause}). Try again shortly.`);
  const response = await fetchWhole(url, {
    method: "POST",
    headers: { accept: "application/json" },
    body,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw noToken(messageOf(error));
  });
  const answer = Answer.safeParse(await response.json().catch(() => null)).data;
  if (!answer) throw noToken(`HTTP ${response.status}`);
  if ("error" in answer) {
    if (SPENT.includes(answer.error)) return null;
    throw new GitHubError("refused", `${url.host} gave no token (${answer.error}). Ask an admin to check the App.`);
  }
  return {
    token: answer.access_token,
    expiresAt: answer.expires_in ? new Date(Date.now() + answer.expires_in * 1000) : null,
    refreshToken: answer.refresh_token ?? null,
  };
}
