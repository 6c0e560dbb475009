import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma, type HoldUp, type PublicationStatus } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { PullRef } from "@/lib/github/types";
import { writeSchema, type Write } from "@/lib/review/publish/write";
import { removeDraftVersions } from "@/lib/services/comments/drafts";
import { recordEvent } from "@/lib/services/events";
import type { Receipt } from "@/lib/outbound/github-writes";

/** A publication that is under way. */
export interface Sending {
  id: string;
  passId: string | null;
  publishedById: string;
  signed: boolean;
  pullRequestId: string;
  workspaceId: string;
  pull: PullRef;
  sender: string;
  basis: string;
}

export interface Ending {
  status: Exclude<PublicationStatus, "sending">;
  problem: string | null;
  /** Whether GitHub now has all that the pass had to say. */
  complete: boolean;
}

export const PUBLISHED: Ending = { status: "published", problem: null, complete: true };

/** Null once it has ended. */
export async function loadSending(id: string): Promise<Sending | null> {
  const publication = await db().publication.findFirst({
    where: { id, status: "sending" },
    select: {
      passId: true,
      sender: true,
      basis: true,
      signed: true,
      publishedById: true,
      pullRequestId: true,
      pullRequest: { select: { number: true, repository: true } },
    },
  });
  if (!publication) return null;
  const { pullRequest, ...own } = publication;
  const { workspaceId, owner, name } = pullRequest.repository;
  return { ...own, id, workspaceId, pull: { owner, name, number: pullRequest.number } };
}

/** Locks the pull request, which may have no space yet, and then its space. Storing a pull request takes them in that order too. */
export async function lockPublishing(tx: Transaction, pullRequestId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "PullRequest" WHERE id = ${pullRequestId} FOR NO KEY UPDATE`;
  await tx.$executeRaw`SELECT FROM "Space" WHERE "pullRequestId" = ${pullRequestId} FOR NO KEY UPDATE`;
}

/** Changes it under its pull request's lock, unless it has ended meanwhile, as it has when a person stopped it. */
export function whileSending<Result>(
  { id, workspaceId, pullRequestId }: Sending,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result | null> {
  return db().$transaction(async (tx) => {
    await lockPublishing(tx, pullRequestId);
    if ((await tx.publication.count({ where: { id, status: "sending" } })) === 0) return null;
    await announce(tx, workspaceId, { pullRequestId });
    return change(tx);
  });
}

export async function endPublication(
  tx: Transaction,
  { id, passId }: Pick<Sending, "id" | "passId">,
  { status, problem, complete }: Ending,
): Promise<void> {
  const { outcome, pullRequestId, signed, sender, publishedBy, viaToken, writes } = await tx.publication.update({
    where: { id },
    data: { status, problem: storable(problem), holdUp: null, resumesAt: null, fallback: Prisma.DbNull },
    include: { publishedBy: true, writes: { where: { position: 0, state: "sent" } } },
  });
  const [review] = writes.map(({ payload }) => writeSchema.parse(payload));
  await recordEvent(
    tx,
    { workspaceId: publishedBy.workspaceId, actorId: publishedBy.id, token: viaToken ? { name: viaToken } : undefined },
    "publication.ended",
    id,
    {
      ...(passId ? { passId, outcome } : { pullRequestId }),
      ...(signed && { login: sender }),
      state: status,
      event: review?.kind === "review" ? review.event : null,
      reason: problem,
    },
  );
  if (!passId) return;
  await tx.pass.updateMany({
    where: { id: passId, publishState: "publishing" },
    data: { publishState: complete ? "completed" : "awaiting_approval", publishProblem: storable(problem) },
  });
}

/**
 * Gives up on it, unless its last write has arrived and only the worker's closing step is owed: then it is published.
 * The next publication first looks for a write that may have left.
 */
export async function stopPublication(
  tx: Transaction,
  publication: Pick<Sending, "id" | "passId">,
  problem: string,
): Promise<Ending> {
  const ending: Ending =
    (await countUnsent(tx, publication.id)) === 0 ? PUBLISHED : { status: "stopped", problem, complete: false };
  await endPublication(tx, publication, ending);
  return ending;
}

export function countUnsent(tx: Transaction, publicationId: string): Promise<number> {
  return tx.outbound.count({ where: { publicationId, state: { not: "sent" } } });
}

export async function setHoldUp(
  tx: Transaction,
  id: string,
  holdUp: HoldUp | null,
  resumesAt: Date | null = null,
): Promise<void> {
  await tx.publication.updateMany({ where: { id }, data: { holdUp, resumesAt } });
}

export async function addNotice(tx: Transaction, id: string, notice: string): Promise<void> {
  const text = storable(notice);
  const { notices } = await tx.publication.findUniqueOrThrow({ where: { id }, select: { notices: true } });
  if (!notices.includes(text)) await tx.publication.updateMany({ where: { id }, data: { notices: { push: text } } });
}

/** Moves a write from `planned` to `sending`, and gives the time of that. Null if another worker was first. */
export async function takeWrite(tx: Transaction, marker: string): Promise<Date | null> {
  const data = { state: "sending", attemptedAt: new Date() } as const;
  return (await tx.outbound.updateMany({ where: { marker, state: "planned" }, data })).count === 1
    ? data.attemptedAt
    : null;
}

export async function markSent(tx: Transaction, marker: string, { url }: Receipt): Promise<void> {
  await tx.outbound.updateMany({ where: { marker }, data: { state: "sent", url } });
}

/** Only now do the comments in it stop being drafts. */
export async function markPublished(tx: Transaction, write: Write, receipt: Receipt): Promise<void> {
  await markSent(tx, write.key, receipt);
  if ("commentVersions" in write && write.commentVersions?.length) await removeDraftVersions(tx, write.commentVersions);
}
