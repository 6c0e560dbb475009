import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineCommand } from "@/lib/services/use-case";
import { isAnonymous, syncWorkspace } from "./sync-workspace";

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
    await db().repository.updateMany({ where: { workspaceId, syncError: null }, data: { nextSyncAt: new Date() } });
    return null;
  },
});
