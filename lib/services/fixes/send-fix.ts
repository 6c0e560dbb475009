import { z } from "zod";
import { publicUrl } from "@/lib/config/addresses";
import { db } from "@/lib/db/client";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { recordEvent } from "@/lib/services/events";
import { prepareCommit, prepareSuggestions, whyNoCommit, type Way } from "@/lib/services/publishing/patch-notes";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import type { Starter } from "@/lib/services/runs/start";
import { defineCommand, defineQuery, type UseCase } from "@/lib/services/use-case";
import { fixEvent } from "./fix-kind";
import { findFix, loadWrittenFix } from "./stored-fix";

const inputSchema = z.object({ fixId: z.string() });

export async function fixUrl(
  workspaceId: string,
  { owner, repo, number }: PullAddress,
  fixId: string,
): Promise<string> {
  const { slug } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId }, select: { slug: true } });
  return `${publicUrl()}/w/${slug}/pr/${owner}/${repo}/${number}/review?fix=${encodeURIComponent(fixId)}`;
}

/**
 * Puts the patch in the outbox, unless it has gone or is going this way. Throws a `conflict` with the cause where it is
 * known beforehand that it cannot go. The caller has checked that the sender may publish.
 */
export async function sendFix(sender: Starter, id: string, way: Way): Promise<{ pullRequestId: string }> {
  const { workspaceId } = sender;
  const row = await findFix(db(), workspaceId, { id });
  const { pullRequestId, headSha } = row;
  const { repository, number, headRef } = row.pullRequest;
  const plan = await (way === "commit" ? prepareCommit : prepareSuggestions)({
    ...(await loadWrittenFix(db(), id)),
    id,
    pullRequestId,
    writtenAt: row.run.finishedAt ?? row.createdAt,
    url: await fixUrl(workspaceId, { owner: repository.owner, repo: repository.name, number }, id),
    askedBy: sender.name,
  });
  await db().$transaction(async (tx) => {
    if (!(await plan(tx))) return;
    const { type, subjectId, data } = fixEvent(`fix.${way}`, row, { name: headRef, headSha, fixId: id });
    await recordEvent(tx, sender, type, subjectId, data);
  });
  return { pullRequestId };
}

function sending(way: Way): UseCase<"command", typeof inputSchema, { pullRequestId: string }> {
  return defineCommand({
    permission: "publish",
    input: inputSchema,
    run: (caller, { fixId }) => sendFix(caller, fixId, way),
    subject: (_input, { pullRequestId }) => ({ pullRequestId }),
  });
}

export const commitFix = sending("commit");
export const suggestFix = sending("suggestions");

/** Why the patch cannot be committed, as far as GitHub tells before a push; null if nothing is known against it. */
export const getCommitObstacle = defineQuery({
  permission: "publish",
  input: inputSchema,
  async run({ workspaceId }, { fixId: id }): Promise<string | null> {
    const { pullRequestId } = await findFix(db(), workspaceId, { id });
    const { headSha, edits } = await loadWrittenFix(db(), id);
    if (!(await (await gitHubFor(workspaceId)).identity()))
      return "This workspace cannot write to GitHub. An admin connects it in Settings → Connections.";
    return whyNoCommit({ pullRequestId, headSha, edits });
  },
});
