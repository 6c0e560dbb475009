import { z } from "zod";
import { db } from "@/lib/db/client";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { defineCommand } from "@/lib/services/use-case";
import { syncWorkspace } from "./sync-workspace";

/** Syncs every repository now, and answers when that is done. */
export const refreshInbox = defineCommand({
  permission: "review",
  input: z.object({}),
  async run({ workspaceId }): Promise<null> {
    await syncWorkspace(workspaceId, "all");
    return null;
  },
});

/** For when the inbox opens: moves the poller's next round up to now, unless requests are scarce or being refused. */
export const nudgeInbox = defineCommand({
  permission: "review",
  input: z.object({}),
  async run({ workspaceId }): Promise<null> {
    if (await isAnonymous(workspaceId)) return null;
    await db().repository.updateMany({
      where: { workspaceId, syncError: null, slowedMs: null },
      data: { nextSyncAt: new Date() },
    });
    return null;
  },
});

/** A connection that cannot be read fails each repository's sync, which is where a person sees the cause. */
function isAnonymous(workspaceId: string): Promise<boolean> {
  return gitHubConfigFor(workspaceId).then(
    ({ credentials }) => credentials.kind === "anonymous",
    () => false,
  );
}
