import { AppError } from "@/lib/app-error";
import { deleteUnusedBlobs } from "@/lib/db/blobs";
import type { Transaction } from "@/lib/db/client";
import { Prisma, type ReplayCase as CaseRow, type ReplayPurpose } from "@/lib/db/generated/client";
import type { Finding } from "@/lib/review/finding";
import { blocked } from "@/lib/review/replay/result";
import type { RunSettings } from "@/lib/review/run-settings";
import { isStopped, UNDER_WAY } from "@/lib/review/run-status";
import { requirePermission } from "@/lib/services/run-use-case";
import type { RunKind } from "@/lib/services/runs/kind";
import { startRun, type Starter } from "@/lib/services/runs/start";
import { noSuchCase } from "./cases";
import { findingIn } from "./finding-in";

export const replayKind: RunKind = {
  name: "replay",
  queue: "replays",
  permission: "review",

  async event(tx, { id: runId }, act) {
    const { id, findingId, key } = (await replayOfRun(tx, runId)).case;
    return { type: `case.${act}`, subjectId: findingId ?? id, data: { name: key } };
  },

  /** It starts afresh, on the finding as it stands now. */
  async beforeRetry(tx, { id: runId, workspaceId, status }, { caller }) {
    const { purpose, case: row } = await replayOfRun(tx, runId);
    if (purpose === "verify") requirePermission(caller, "triage");
    if (!isStopped(status)) throw new AppError("conflict", "This replay has its result.");
    if (await lockOutTwin(tx, row.id, purpose)) throw new AppError("conflict", "Another like it is under way.");
    const { findingId } = row;
    const pass = findingId
      ? await tx.pass.findFirst({
          where: { placements: { some: { filingId: findingId } } },
          orderBy: { number: "desc" },
          select: { id: true },
        })
      : null;
    if (purpose === "prove" && pass && findingId) requireProvable(await findingIn(tx, pass.id, findingId));

    const files = await tx.artifact.findMany({ where: { runId } });
    await tx.artifact.deleteMany({ where: { runId } });
    await deleteUnusedBlobs(
      tx,
      workspaceId,
      files.map(({ blobHash }) => blobHash),
    );
    await tx.replay.update({
      where: { runId },
      data: { passId: pass?.id, headSha: null, result: Prisma.DbNull, proof: Prisma.DbNull },
    });
  },

  /** It leaves its finding as it was. */
  async onStop(tx, runId, problem) {
    await tx.replay.updateMany({ where: { runId }, data: { result: blocked(problem) } });
  },
};

export async function replayOfRun(
  tx: Transaction,
  runId: string,
): Promise<Prisma.ReplayGetPayload<{ include: { case: true } }>> {
  const replay = await tx.replay.findUnique({ where: { runId }, include: { case: true } });
  if (!replay) throw noSuchCase();
  return replay;
}

export function requireProvable({ kind, proof }: Finding): void {
  if (kind !== "bug") throw new AppError("invalid", "Only a bug can be proved.");
  if (proof?.label === "reproduced")
    throw new AppError("conflict", "It is reproduced already, and its test is frozen.");
}

/** Locks the case, and gives the id of a replay of it that someone asked for to the same end, if one is under way. */
export async function lockOutTwin(tx: Transaction, caseId: string, purpose: ReplayPurpose): Promise<string | null> {
  await tx.$executeRaw`SELECT FROM "ReplayCase" WHERE id = ${caseId} FOR NO KEY UPDATE`;
  const run = { status: { in: UNDER_WAY }, parentId: null };
  return (await tx.replay.findFirst({ where: { caseId, purpose, run } }))?.id ?? null;
}

interface NewReplay extends Pick<Prisma.ReplayCreateManyInput, "id" | "passId" | "headSha"> {
  purpose: Exclude<ReplayPurpose, "evolution">;
  /** The run whose step does it. Without one it is queued, and has a review's budget of its own. */
  parentId?: string;
}

/** Gives the id of its run. Opening the same id again does nothing. */
export async function openReplay(
  tx: Transaction,
  starter: Starter,
  { id: caseId, findingId, key }: CaseRow,
  { parentId, ...replay }: NewReplay,
  settings: RunSettings,
): Promise<string> {
  const inline = parentId !== undefined;
  return startRun(tx, replayKind, starter, { id: `replay-${replay.id}`, settings, parentId, inline }, async (runId) => {
    await tx.replay.createMany({ data: { ...replay, caseId, runId } });
    return inline ? null : { type: `case.${replay.purpose}`, subjectId: findingId ?? caseId, data: { name: key } };
  });
}
