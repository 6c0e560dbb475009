import { z } from "zod";
import { db } from "@/lib/db/client";
import { testGitHub, type GitHubTestResult } from "@/lib/github/test-connection";
import { adoptTokenLogin } from "@/lib/services/settings/github-login";
import { defineCommand } from "@/lib/services/use-case";
import { gitHubDraftSchema, resolveGitHubDraft } from "./github-draft";
import { gitHubConfigFor, toGitHubConfig } from "./github-for";
import { writeConnection } from "./saved-connection";

export const saveGitHubConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: gitHubDraftSchema,
  async run(caller, draft): Promise<null> {
    const { settings, secret } = await resolveGitHubDraft(caller.workspaceId, draft);
    await db().$transaction((tx) => writeConnection(tx, caller, "github", settings, secret));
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
