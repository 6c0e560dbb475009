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
import { deliver, type Delivery } from "@/lib/outbound/deliver";
import { WRITE_GAP_MS, noteWriteSchema, type NoteWrite } from "@/lib/outbound/github-writes";
import { isSameLogin } from "@/lib/review/publish/markers";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { markSent, takeWrite } from "./publication";

export const NOTE_WORKFLOW = "bot_note";

/** Nobody is there to decide, so a write that GitHub still does not list counts as lost. Requests end after 10 s. */
const LOST_AFTER_MS = 90_000;
const RETRY_MS = 60_000;
const GIVE_UP_AFTER_MS = 6 * 3_600_000;

/** Planning a key for a second time does nothing. */
export async function planNote(
  tx: Transaction,
  { pullRequestId, sender }: Pick<Note, "pullRequestId" | "sender">,
  write: NoteWrite,
): Promise<void> {
  const id = write.key;
  const { count } = await tx.note.createMany({ data: { id, pullRequestId, sender }, skipDuplicates: true });
  if (count === 0) return;
  await tx.outbound.create({ data: { marker: id, noteId: id, position: 0, payload: storable(write) } });
  await enqueueWorkflow(tx, { name: NOTE_WORKFLOW, id: `note-${id}`, queue: "notes", input: id });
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
    await report(id, workspaceId, { ended: true, problem: note.problem ?? "GitHub never confirmed it." });
    return null;
  }
  const pull = { owner, name, number: note.pullRequest.number };
  return deliver(deliveryOf(note, note.write, workspaceId, pull), note.write);
}

function deliveryOf({ id, sender }: Note, row: Outbound, workspaceId: string, pull: PullRef): Delivery {
  const write = noteWriteSchema.parse(row.payload);
  const { marker, attemptedAt } = row;
  return {
    write,
    sender,
    connect: async () => ({ gitHub: await gitHubFor(workspaceId), pull }),
    async claim({ gitHub }) {
      if (isSameLogin((await gitHub.identity())?.login ?? "", sender)) return takeWrite(db(), marker);
      throw new AppError("conflict", `The GitHub connection no longer posts as ${sender}.`);
    },
    async arrived(receipt) {
      await markSent(db(), marker, receipt);
      await report(id, workspaceId, { ended: true, problem: null });
      return 0;
    },
    unclear: () => report(id, workspaceId, { ended: false, problem: "GitHub has not confirmed it yet." }),
    async missed(looked) {
      if (!looked || Date.now() - Number(attemptedAt) < LOST_AFTER_MS) return null;
      await db().outbound.updateMany({ where: { marker, state: "sending", attemptedAt }, data: { state: "planned" } });
      return 0;
    },
    async refused(from, error) {
      if (isDatabaseAway(error)) throw error;
      const { count } = await db().outbound.updateMany({ where: { marker, state: from }, data: { state: "planned" } });
      if (count === 0) return WRITE_GAP_MS;
      if (!(error instanceof AppError)) logger.error({ err: error, marker }, "The bot could not write to GitHub");
      const waitMs = retryWait(write, error);
      const problem = error instanceof AppError ? error.message : "Something failed; the server's log has the details.";
      await report(id, workspaceId, { ended: waitMs === null, problem });
      return waitMs ?? 0;
    },
  };
}

/** Null when waiting will not help. */
function retryWait({ kind }: NoteWrite, error: unknown): number | null {
  if (!(error instanceof GitHubError)) return error instanceof AppError ? null : RETRY_MS;
  // A check that is left as it was may pass or block a merge, so it waits for access to be mended.
  const curable = ["rate_limited", "unreachable", "unclear", ...(kind === "check" ? ["auth", "permission"] : [])];
  return curable.includes(error.fault) ? (error.retryAfterMs ?? RETRY_MS) : null;
}

async function report(id: string, workspaceId: string, data: Pick<Note, "ended" | "problem">): Promise<void> {
  await db().note.updateMany({ where: { id, ended: false }, data: storable(data) });
  await announce(db(), workspaceId);
}
