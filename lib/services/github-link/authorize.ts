import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { publicUrl } from "@/lib/config/addresses";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { authorizeUrl, redeemCode } from "@/lib/github/oauth";
import { LINK_OUTCOME_PARAM, type LinkOutcome } from "@/lib/review/github-link";
import { readAppClient } from "@/lib/services/connections/github-app-client";
import { signInCallbackUrl } from "@/lib/services/members/sign-in-client";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { requireOwnClick } from "./own-click";
import { saveLink } from "./save-link";

const STATE_LIFETIME_MS = 30 * 60_000;

const begunSchema = z.object({ apiUrl: z.string(), clientId: z.string(), verifier: z.string(), returnTo: z.string() });
type Begun = z.infer<typeof begunSchema>;

/** Linking shares the callback of sign-in, which every App has registered. The state tells them apart. */
export function workspaceOfLinkState(state: string): string | null {
  return /^link\.(.+)\.\w+$/.exec(state)?.[1] ?? null;
}

/** A state is found only by the person who asked for it, in the same workspace. */
function identifierOf({ workspaceId, userId }: Caller, state: string): string {
  return `github-link:${createHash("sha256").update(`${workspaceId} ${userId} ${state}`).digest("hex")}`;
}

async function slugOf({ workspaceId }: Caller): Promise<string> {
  return (await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } })).slug;
}

/** Gives the page on GitHub that asks the person. Nothing changes here until they come back. */
export const beginGitHubLink = defineCommand({
  permission: "publish",
  setup: "connections",
  input: z.object({ returnTo: z.string().max(4_000) }),
  async run(caller, { returnTo }): Promise<{ url: string }> {
    requireOwnClick(caller);
    const client = await readAppClient(caller.workspaceId);
    if (!client) {
      throw new AppError("not_configured", "This workspace has no App that was created here. Use a token of your own.");
    }
    const state = `link.${await slugOf(caller)}.${randomBytes(24).toString("hex")}`;
    const verifier = randomBytes(32).toString("base64url");
    const begun: Begun = { apiUrl: client.apiUrl, clientId: client.clientId, verifier, returnTo };
    const identifier = identifierOf(caller, state);
    const expiresAt = new Date(Date.now() + STATE_LIFETIME_MS);
    await db().verification.create({ data: { id: identifier, identifier, value: JSON.stringify(begun), expiresAt } });
    return { url: authorizeUrl(client, { redirectUri: signInCallbackUrl(), state, verifier }) };
  },
});

/** Takes GitHub's answer, and gives the page that the person came from, with the outcome. */
export const finishGitHubLink = defineCommand({
  permission: "publish",
  setup: "connections",
  input: z.object({ state: z.string().max(300), code: z.string().max(300), error: z.string().max(300).default("") }),
  async run(caller, { state, code, error }): Promise<{ location: string }> {
    requireOwnClick(caller);
    const where = { id: identifierOf(caller, state), expiresAt: { gt: new Date() } };
    const row = await db().verification.findFirst({ where });
    const isOurs = row !== null && (await db().verification.deleteMany({ where })).count > 0;
    const begun = isOurs ? begunSchema.parse(JSON.parse(row.value)) : null;
    const outcome = await outcomeOf(caller, begun, code, error).catch((err: unknown): LinkOutcome => {
      logger.warn({ err }, "Linking GitHub failed");
      return "failed";
    });
    const page = pageIn(await slugOf(caller), begun?.returnTo ?? "");
    page.searchParams.set(LINK_OUTCOME_PARAM, outcome);
    return { location: page.pathname + page.search + page.hash };
  },
});

async function outcomeOf(caller: Caller, begun: Begun | null, code: string, error: string): Promise<LinkOutcome> {
  const client = await readAppClient(caller.workspaceId);
  if (!begun || client?.clientId !== begun.clientId || client.apiUrl !== begun.apiUrl) return "stale";
  if (error === "access_denied") return "denied";
  if (error) throw new Error(`GitHub answered ${error}.`);
  const granted = await redeemCode(client, { code, redirectUri: signInCallbackUrl(), verifier: begun.verifier });
  return granted ? saveLink(caller, client, granted) : "stale";
}

/** Anything but a page of this workspace gives its inbox. */
function pageIn(slug: string, path: string): URL {
  const inbox = new URL(`/w/${slug}`, publicUrl());
  const page = URL.parse(path, inbox.href);
  return path && page && `${page.pathname}/`.startsWith(`${inbox.pathname}/`) ? page : inbox;
}
