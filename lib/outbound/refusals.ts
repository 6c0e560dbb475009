import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { GitHubError } from "@/lib/github/github-error";
import { withEvent, writeSchema, type ReviewWrite, type Write } from "@/lib/review/publish/write";
import { planWrites } from "./enqueue";
import { secondChance } from "./github-writes";
import { addNotice, endPublication, setHoldUp, type Sending } from "./publication";

const MAY_NOT_RESOLVE =
  'Our replies stand, but their threads are as they were: resolving or unresolving a thread needs the optional "Contents: write" permission.';

/**
 * Decides what follows a failure that provably stored nothing: a wait, a fallback review, or the end.
 *
 * @returns how long the rate limit asks us to wait, else 0
 */
export async function handleRefusal(tx: Transaction, sending: Sending, write: Write, error: unknown): Promise<number> {
  const fault = error instanceof GitHubError ? error.fault : null;
  if (error instanceof GitHubError && error.retryAfterMs !== null) {
    await setHoldUp(tx, sending.id, "rate_limited", new Date(Date.now() + error.retryAfterMs));
    return error.retryAfterMs;
  }
  const cause = causeOf(error);
  if (write.kind === "dismissal") {
    await tx.outbound.deleteMany({ where: { marker: write.key } });
    await addNotice(tx, sending.id, `Our earlier ${write.withdraws} still stands: dismiss it on GitHub. ${cause}`);
  } else if (write.kind === "reply") {
    // No thread is resolved without the reply that says why.
    const onThread = { path: ["thread", "commentId"], equals: write.thread.commentId };
    await tx.outbound.deleteMany({ where: { publicationId: sending.id, payload: onThread } });
    await addNotice(
      tx,
      sending.id,
      `A thread on ${write.thread.path} got no reply; the next publication tries again. ${cause}`,
    );
  } else if (write.kind === "resolution") {
    await tx.outbound.deleteMany({ where: { marker: write.key } });
    const failed = `A thread on ${write.thread.path} was not ${write.resolved ? "resolved" : "unresolved"}. ${cause}`;
    await addNotice(tx, sending.id, fault === "permission" ? MAY_NOT_RESOLVE : failed);
  } else if (write.kind === "comment") {
    const problem = `The review is on GitHub, but not all of its follow-up comments. ${cause} Publish an update to send the findings that are missing.`;
    await endPublication(tx, sending, { status: "refused", problem, complete: false });
  } else if (secondChance(write, error) === "without_anchors") {
    await moveIntoBody(tx, sending, write);
  } else if (secondChance(write, error) === "as_comment") {
    await tx.outbound.updateMany({ where: { marker: write.key }, data: { payload: { ...write, event: "COMMENT" } } });
    await addNotice(tx, sending.id, `Sent as a comment, with the verdict in its text. ${cause}`);
  } else {
    await endPublication(tx, sending, { status: "refused", problem: `Nothing was sent. ${cause}`, complete: false });
  }
  return 0;
}

async function moveIntoBody(tx: Transaction, { id }: Sending, { event }: ReviewWrite): Promise<void> {
  const { fallback } = await tx.publication.findUniqueOrThrow({ where: { id }, select: { fallback: true } });
  // An earlier refusal may have lowered the event.
  await planWrites(tx, id, withEvent(z.array(writeSchema).parse(fallback), event));
  await tx.publication.updateMany({ where: { id }, data: { fallback: Prisma.DbNull } });
  await addNotice(tx, id, "GitHub refused the place of an inline comment, so every finding is in the review's body.");
}

function causeOf(error: unknown): string {
  if (error instanceof AppError) return error.message;
  logger.error({ err: error }, "Publishing failed");
  return "Something failed in Control Center; the server's log has the details. Try again.";
}
