import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockPublishing, stopPublication } from "./publication";
import { PUBLICATION_ROWS, type PublicationRow } from "./pass-publications";

/** Longer than a request can take, so that by then GitHub has either stored a write or dropped it. */
const PATIENCE_MS = 60_000;

export function canStop({ status, holdUp, writes, createdAt }: PublicationRow): boolean {
  const since = writes.findLast(({ attemptedAt }) => attemptedAt)?.attemptedAt ?? createdAt;
  return status === "sending" && (holdUp === "rate_limited" || Date.now() - since.getTime() >= PATIENCE_MS);
}

/** Gives up on a publication that is held up, and returns its pass to `awaiting_approval` if anything is unsent. */
export const stopPublishing = defineCommand({
  permission: "publish",
  input: z.object({ publicationId: z.string() }),
  run: (caller, { publicationId: id }): Promise<void> =>
    db().$transaction(async (tx) => {
      const where = { id, pullRequest: { repository: { workspaceId: caller.workspaceId } } };
      const found = await tx.publication.findFirst({ where, select: { pullRequestId: true } });
      if (!found) throw new AppError("not_found", "There is no such publication in this workspace.");
      await lockPublishing(tx, found.pullRequestId);
      const publication = await tx.publication.findUniqueOrThrow({ ...PUBLICATION_ROWS, where: { id } });
      if (publication.status !== "sending") return;
      if (!canStop(publication)) throw new AppError("conflict", "GitHub may still be storing it. Give it a minute.");
      const { status } = await stopPublication(tx, publication, whatIsKnown(publication));
      const { passId, pullRequestId } = publication;
      if (status === "stopped")
        await recordEvent(tx, caller, "publication.stopped", id, passId ? { passId } : { pullRequestId });
    }),
});

function whatIsKnown({ writes: [review] }: PublicationRow): string {
  if (review?.state === "sent")
    return "The review is on GitHub, but publishing was stopped before all that follows it.";
  if (review?.state === "planned") return "Publishing was stopped, and nothing was sent.";
  return "GitHub never confirmed the review. Publishing again first looks for it once more, and sends nothing if it is there.";
}
