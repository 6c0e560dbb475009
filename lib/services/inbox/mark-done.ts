import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { defineCommand } from "@/lib/services/use-case";

/** Takes a pull request out of the caller's turn until it has a reason that is not among `keys`. No keys undo that. */
export const markDone = defineCommand({
  permission: "read",
  input: z.object({ pullRequestId: z.string(), keys: z.array(z.string().max(300)).max(100) }),
  subject: ({ pullRequestId }) => ({ sort: "anything", pullRequestId }),
  async run({ workspaceId, actorId }, { pullRequestId, keys }): Promise<null> {
    if ((await db().pullRequest.count({ where: { id: pullRequestId, repository: { workspaceId } } })) === 0)
      throw new AppError("not_found", "That pull request is not in this workspace.");
    const data = { keys: storable(keys) };
    await db().doneMark.upsert({
      where: { actorId_pullRequestId: { actorId, pullRequestId } },
      create: { actorId, pullRequestId, ...data },
      update: data,
    });
    return null;
  },
});
