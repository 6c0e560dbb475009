import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Note, Outbound } from "@/lib/db/generated/client";
import { isDatabaseAway } from "@/lib/db/is-database-away";
import { storable } from "@/lib/db/storable";
import { GitHubError } from "@/lib/github/github-error";
import type { PullRef } from "@/lib/github/types";
import { refuseIfTakenBack } from "@/lib/outbound/commit-patch";
import { deliver, type Delivery } from "@/lib/outbound/deliver";
import { WRITE_GAP_MS, noteWriteSchema, type Destination, type NoteWrite } from "@/lib/outbound/github-writes";
import { isSameLogin } from "@/lib/review/publish/markers";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { refreshConversation } from "@/lib/services/conversation/stored-conversation";
import { noteConversationChange } from "@/lib/services/conversation/sync-conversation";
import { recordEvent } from "@/lib/services/events";
import { gitHubForQueued } from "@/lib/services/github-link/github-as";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { markSent, takeWrite } from "./publication";

export const NOTE_WORKFLOW = "bot_note";

/** Nobody is there to decide, so a write that GitHub still does not list counts as lost. Requests end after 10 s. */
const LOST_AFTER_MS = 90_000;
const RETRY_MS = 60_000;
const GIVE_UP_AFTER_MS = 6 * 3_600_000;

/** Planning a key for a second time does nothing, and gives false. */
export async function planNote(
  tx: Transaction,
  note: Pick<Note, "pullRequestId" | "sender"> & Partial<Pick<Note, "authorId" | "asAuthor" | "text">>,
  write: NoteWrite,
): Promise<boolean> {
  const id = write.key;
  const { count } = await tx.note.createMany({ data: { id, ...note }, skipDuplicates: true });
  if (count === 0) return false;
  await tx.outbound.create({ data: { marker: id, noteId: id, position: 0, payload: storable(write) } });
  await enqueueWorkflow(tx, { name: NOTE_WORKFLOW, id: `note-${id}`, queue: "notes", input: id });
  return true;
}

/** @returns how long to wait before the next call; null once it was sent or given up */
export async function advanceNote(id: string): Promise<number | null> {
  const note = await db().note.findFirst({
    where: { id, ended: false },
    include: { write: true, pullRequest: { select: { number: true, repository: true } } },
  });
  if (!note?.write) return null;
  const { workspaceId, owner, name } = note.pullRequest.repository;
  if (Date.now() - note.createdAt.getTime() > GIVE_UP_AFTER_MS) {
    await report(note, workspaceId, { ended: true, problem: note.problem ?? "GitHub never confirmed it." });
    return null;
  }
  if (note.write.state === "planned" && (await isBehindAnother(note, note.write))) return WRITE_GAP_MS;
  const pull = { owner, name, number: note.pullRequest.number };
  return deliver(deliveryOf(note, note.write, workspaceId, pull), note.write);
}

/** Notes are sent side by side, but what one person does in one thread must arrive in their order. */
async function isBehindAnother({ pullRequestId, authorId, createdAt }: Note, row: Outbound): Promise<boolean> {
  const write = noteWriteSchema.parse(row.payload);
  if (!authorId || !("thread" in write)) return false;
  const inThread = { payload: { path: ["thread", "commentId"], equals: write.thread.commentId } };
  const where = { pullRequestId, authorId, ended: false, createdAt: { lt: createdAt }, write: inThread };
  return (await db().note.count({ where })) > 0;
}

function deliveryOf(note: Note, row: Outbound, workspaceId: string, pull: PullRef): Delivery {
  const { sender, authorId, asAuthor, pullRequestId } = note;
  const write = noteWriteSchema.parse(row.payload);
  const { marker, attemptedAt } = row;
  return {
    write,
    sender,
    async connect() {
      return {
        gitHub: await (authorId && asAuthor ? gitHubForQueued(authorId, sender) : gitHubFor(workspaceId)),
        pull,
      };
    },
    async claim(destination) {
      if (!isSameLogin((await destination.gitHub.identity())?.login ?? "", sender)) {
        throw new AppError("conflict", `The GitHub connection no longer posts as ${sender}.`);
      }
      if (authorId && write.kind === "reply") await refuseBesidePendingReview(destination, sender);
      if (write.kind === "commit" && attemptedAt) await refuseIfTakenBack(destination, write);
      return takeWrite(db(), marker);
    },
    async arrived(receipt) {
      await markSent(db(), marker, receipt);
      if (authorId) {
        // Read first, so that the page never shows neither the write nor its result. GitHub's lists can lag, so read again.
        await refreshConversation(pullRequestId);
        await noteConversationChange({ id: pullRequestId });
      }
      if (write.kind === "commit")
        await refreshPull(pullRequestId).catch((err: unknown) => logger.warn({ err }, "Could not read the new head"));
      await report(note, workspaceId, { ended: true, problem: null });
      return 0;
    },
    unclear: () => report(note, workspaceId, { ended: false, problem: "GitHub has not confirmed it yet." }),
    async missed(looked) {
      if (!looked || Date.now() - Number(attemptedAt) < LOST_AFTER_MS) return null;
      await db().outbound.updateMany({ where: { marker, state: "sending", attemptedAt }, data: { state: "planned" } });
      return 0;
    },
    async refused(from, error) {
      if (isDatabaseAway(error)) throw error;
      const { count } = await db().outbound.updateMany({ where: { marker, state: from }, data: { state: "planned" } });
      if (count === 0) return WRITE_GAP_MS;
      if (!(error instanceof AppError)) logger.error({ err: error, marker }, "Could not write to GitHub");
      const waitMs = retryWait(write, error);
      const problem = error instanceof AppError ? error.message : "Something failed; the server's log has the details.";
      await report(note, workspaceId, { ended: waitMs === null, problem });
      return waitMs ?? 0;
    },
  };
}

/** GitHub does not promise to keep a reply out of its sender's pending review, where nobody else would see it. */
async function refuseBesidePendingReview({ gitHub, pull }: Destination, sender: string): Promise<void> {
  const reviews = await gitHub.listReviews(pull);
  if (!reviews.some(({ author, state }) => state === "PENDING" && isSameLogin(author, sender))) return;
  throw new AppError(
    "conflict",
    `${sender} has a pending review of this pull request. Submit or discard it on GitHub, then send the reply again.`,
  );
}

/** Null when waiting will not help. */
function retryWait({ kind }: NoteWrite, error: unknown): number | null {
  if (!(error instanceof GitHubError)) return error instanceof AppError ? null : RETRY_MS;
  // A check that is left as it was may pass or block a merge, so it waits for access to be mended.
  const curable = ["rate_limited", "unreachable", "unclear", ...(kind === "check" ? ["auth", "permission"] : [])];
  return curable.includes(error.fault) ? (error.retryAfterMs ?? RETRY_MS) : null;
}

async function report(note: Note, workspaceId: string, data: Pick<Note, "ended" | "problem">): Promise<void> {
  const { id, authorId: actorId, pullRequestId, sender } = note;
  await db().$transaction(async (tx) => {
    const { count } = await tx.note.updateMany({ where: { id, ended: false }, data: storable(data) });
    // A commit's files are not redacted, and only sending needs them.
    if (data.ended)
      await tx.$executeRaw`
        UPDATE "Outbound" SET payload = jsonb_set(payload, '{files}', '[]')
        WHERE "noteId" = ${id} AND payload->>'kind' = 'commit'`;
    if (count === 0 || !actorId || !data.ended || !data.problem) return;
    await recordEvent(tx, { workspaceId, actorId }, "thread.refused", pullRequestId, {
      login: sender,
      reason: data.problem,
    });
  });
  await announce(db(), workspaceId);
}
