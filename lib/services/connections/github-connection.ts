import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { normalizeApiUrl } from "@/lib/github/github-url";
import { normalizePrivateKey } from "@/lib/github/private-key";
import { testGitHub, type GitHubTestResult } from "@/lib/github/test-connection";
import { defineCommand } from "@/lib/services/use-case";
import { adoptTokenLogin } from "./adopt-token-login";
import { dropOtherAppClient } from "./github-app-client";
import {
  gitHubConfigFor,
  gitHubSettingsSchema,
  readSavedGitHub,
  toGitHubConfig,
  type GitHubSettings,
} from "./github-for";
import { writeConnection } from "./saved-connection";

/** The GitHub form, as a person filled it in. */
const gitHubDraftSchema = z.object({
  /** Empty for github.com. */
  address: z.string().max(2_000, "That address is too long.").default(""),
  kind: gitHubSettingsSchema.shape.kind,
  appId: z.string().trim().max(100, "That App id is too long.").default(""),
  /** The token or the private key. Empty keeps the saved one. */
  secret: z.string().trim().max(20_000, "That is too long for a token or a private key.").default(""),
});
export type GitHubDraft = z.infer<typeof gitHubDraftSchema>;

async function resolveGitHubDraft(
  workspaceId: string,
  { address, kind, appId, secret }: GitHubDraft,
): Promise<{ settings: GitHubSettings; secret: string | null }> {
  const settings = { apiUrl: normalizeApiUrl(address), kind, appId: kind === "app" ? appId : "" };
  if (kind === "anonymous") return { settings, secret: null };
  if (kind === "app" && !/^[\w.]+$/.test(appId)) {
    throw new AppError("invalid", "Enter the App id: the number shown as App ID on the App's settings page.");
  }
  if (secret) return { settings, secret: kind === "app" ? normalizePrivateKey(secret) : secret };

  const name = kind === "app" ? "App's private key" : "token";
  const saved = await readSavedGitHub(workspaceId);
  if (saved?.settings.kind !== kind) throw new AppError("invalid", `Enter the ${name}.`);
  if (saved.settings.apiUrl !== settings.apiUrl) {
    throw new AppError("invalid", `The address changed, so enter the ${name} again. A saved one never goes elsewhere.`);
  }
  return { settings, secret: saved.secret() };
}

export const saveGitHubConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: gitHubDraftSchema,
  async run(caller, draft): Promise<null> {
    const { settings, secret } = await resolveGitHubDraft(caller.workspaceId, draft);
    await db().$transaction(async (tx) => {
      await dropOtherAppClient(tx, caller.workspaceId, settings);
      await writeConnection(tx, caller, "github", settings, secret);
    });
    await adoptTokenLogin(caller);
    return null;
  },
});

/** Tests the draft, or else the connection in force. A command, so that a secret never travels in a URL. */
export const testGitHubConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({ draft: gitHubDraftSchema.optional() }),
  async run(caller, { draft }): Promise<GitHubTestResult> {
    if (draft) {
      const { settings, secret } = await resolveGitHubDraft(caller.workspaceId, draft);
      return testGitHub(toGitHubConfig(settings, secret));
    }
    const result = await testGitHub(await gitHubConfigFor(caller.workspaceId));
    await adoptTokenLogin(caller);
    return result;
  },
});
