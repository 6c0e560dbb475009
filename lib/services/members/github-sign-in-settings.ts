import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { normalizeApiUrl, webUrlOf } from "@/lib/github/github-url";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { OWNER_ID } from "@/lib/services/workspaces/create-workspace";
import { readSignInClient, saveSignInClient, signInCallbackUrl, signInStartUrl } from "./sign-in-client";

export interface GitHubSignIn {
  client: { source: "settings" | "environment"; webUrl: string; clientId: string } | null;
  startUrl: string;
  callbackUrl: string;
  canChange: boolean;
}

export const getGitHubSignIn = defineQuery({
  permission: "read",
  input: z.object({}),
  async run(caller): Promise<GitHubSignIn> {
    const client = await readSignInClient();
    return {
      client: client && { source: client.source, webUrl: webUrlOf(client.apiUrl), clientId: client.clientId },
      startUrl: signInStartUrl(),
      callbackUrl: signInCallbackUrl(),
      canChange: isOwner(caller) && caller.role === "admin",
    };
  },
});

export const saveGitHubSignIn = defineCommand({
  permission: "admin",
  input: z.object({
    /** Empty for github.com. */
    address: z.string().max(2_000, "That address is too long."),
    clientId: z
      .string()
      .trim()
      .regex(/^[\w.-]{1,100}$/, "Enter the Client ID from the app's page on GitHub."),
    clientSecret: z
      .string()
      .trim()
      .regex(/^\S{1,200}$/, "Enter a client secret from the app's page on GitHub."),
  }),
  async run(caller, { address, clientId, clientSecret }): Promise<null> {
    requireOwner(caller);
    const apiUrl = normalizeApiUrl(address);
    await db().$transaction(async (tx) => {
      await saveSignInClient({ apiUrl, clientId, clientSecret }, tx);
      await recordEvent(tx, caller, "sign_in.saved", clientId, { apiUrl });
    });
    return null;
  },
});

export const removeGitHubSignIn = defineCommand({
  permission: "admin",
  input: z.object({}),
  async run(caller): Promise<null> {
    requireOwner(caller);
    await db().$transaction(async (tx) => {
      const { count } = await tx.signInClient.deleteMany();
      if (count > 0) await recordEvent(tx, caller, "sign_in.removed", caller.workspaceId);
    });
    return null;
  },
});

export function isOwner({ userId, confined }: Caller): boolean {
  return userId === OWNER_ID && !confined;
}

function requireOwner(caller: Caller): void {
  if (!isOwner(caller))
    throw new AppError("forbidden", "Sign-in serves every workspace, so only the owner changes it.");
}
