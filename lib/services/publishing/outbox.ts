import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import { db, type Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { Prisma } from "@/lib/db/generated/client";
import { isDatabaseAway } from "@/lib/db/is-database-away";
import { sendNext, type PublicationRecords, type Remedy } from "@/lib/outbound/send-publication";
import { owing, saidSchema } from "@/lib/review/publish/said";
import { withEvent, writeSchema, type Write } from "@/lib/review/publish/write";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { gitHubForQueued } from "@/lib/services/github-link/github-as";
import { noteConversationChange } from "@/lib/services/conversation/sync-conversation";
import { claim } from "./claim";
import {
  PUBLISHED,
  addNotice,
  countUnsent,
  endPublication,
  loadSending,
  markPublished,
  setHoldUp,
  whileSending,
  type Sending,
} from "./publication";

export const PUBLISH_WORKFLOW = "publish";

export async function enqueuePublication(tx: Transaction, publicationId: string, writes: Write[]): Promise<void> {
  await planWrites(tx, publicationId, writes);
  const id = `publish-${publicationId}`;
  await enqueueWorkflow(tx, { name: PUBLISH_WORKFLOW, id, queue: "outbound", input: publicationId });
}

/**
 * Takes a publication one step on. All of its state is in the database, so any worker can take the next.
 *
 * @returns how long to wait before the next call; null once the publication has ended
 */
export async function advancePublication(id: string): Promise<number | null> {
  const sending = await loadSending(id);
  if (!sending) return null;
  const waitMs = await sendNext(outboxOf(sending));
  if (waitMs !== null) return waitMs;
  await whileSending(sending, (tx) => endPublication(tx, sending, PUBLISHED));
  await noteConversationChange({ id: sending.pullRequestId });
  return null;
}

function outboxOf(sending: Sending): PublicationRecords {
  const { id, workspaceId, pull, sender, signed, publishedById } = sending;
  return {
    sender,
    signed,
    async connect({ kind }) {
      // The connection withdraws its own reviews: no dismissal goes under a person's name.
      const asPerson = signed && kind !== "dismissal";
      return { gitHub: await (asPerson ? gitHubForQueued(publishedById, sender) : gitHubFor(workspaceId)), pull };
    },
    async next() {
      const row = await db().outbound.findFirst({
        where: { publicationId: id, state: { not: "sent" } },
        orderBy: { position: "asc" },
      });
      return row && { ...row, write: writeSchema.parse(row.payload) };
    },
    claim: (write, destination) => claim(sending, destination, write),
    async markSent(write, receipt) {
      // If a person has stopped it, the write stays `sending`, so that the next publication finds it and does not repeat it.
      const left = await whileSending(sending, async (tx) => {
        await markPublished(tx, write, receipt);
        await setHoldUp(tx, id, null);
        return countUnsent(tx, id);
      });
      return left ?? 0;
    },
    async markUnclear() {
      await whileSending(sending, (tx) => setHoldUp(tx, id, "unclear"));
    },
    async markRefused(write, from, error, remedy) {
      if (isDatabaseAway(error)) throw error;
      if (!(error instanceof AppError)) logger.error({ err: error }, "Publishing failed");
      const applied = await whileSending(sending, async (tx) => {
        const where = { marker: write.key, state: from };
        const { count } = await tx.outbound.updateMany({ where, data: { state: "planned" } });
        if (count === 1) await apply(tx, sending, write, remedy);
        return count === 1;
      });
      return applied ?? false;
    },
  };
}

async function apply(tx: Transaction, sending: Sending, write: Write, remedy: Remedy): Promise<void> {
  const { id } = sending;
  if (remedy.kind === "wait") return setHoldUp(tx, id, "rate_limited", new Date(Date.now() + remedy.ms));
  if (remedy.kind === "give_up")
    return endPublication(tx, sending, { status: "refused", problem: remedy.problem, complete: false });

  if (remedy.kind === "skip") {
    const { commentId } = remedy;
    const onThread = commentId === null ? [] : [{ payload: { path: ["thread", "commentId"], equals: commentId } }];
    await dropWrites(tx, id, { OR: [{ marker: write.key }, ...onThread] });
  } else if (remedy.kind === "send_as_comment") {
    await tx.outbound.updateMany({ where: { marker: write.key }, data: { payload: { ...write, event: "COMMENT" } } });
  } else if (write.kind === "review") {
    const { fallback } = await tx.publication.findUniqueOrThrow({ where: { id }, select: { fallback: true } });
    await planWrites(tx, id, withEvent(z.array(writeSchema).parse(fallback), write.event));
    await tx.publication.updateMany({ where: { id }, data: { fallback: Prisma.DbNull } });
  }
  await addNotice(tx, id, remedy.notice);
}

/** What they would have said of a finding is left for the next publication. */
async function dropWrites(tx: Transaction, publicationId: string, which: Prisma.OutboundWhereInput): Promise<void> {
  const where = { ...which, publicationId };
  const dropped = await tx.outbound.findMany({ where, select: { findingIds: true } });
  await tx.outbound.deleteMany({ where });
  const owedIds = dropped.flatMap(({ findingIds }) => findingIds);
  if (owedIds.length === 0) return;
  const { said } = await tx.publication.findUniqueOrThrow({ where: { id: publicationId }, select: { said: true } });
  await tx.publication.updateMany({
    where: { id: publicationId },
    data: { said: owing(saidSchema.parse(said), owedIds) },
  });
}

/** Replaces whatever the publication had planned. */
async function planWrites(tx: Transaction, publicationId: string, writes: Write[]): Promise<void> {
  await tx.outbound.deleteMany({ where: { publicationId } });
  await tx.outbound.createMany({
    data: writes.map((payload, position) => {
      return { marker: payload.key, publicationId, position, payload, findingIds: payload.findingIds };
    }),
  });
}
