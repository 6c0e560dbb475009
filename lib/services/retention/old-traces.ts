import { REMOVED, sweepBlobs } from "@/lib/db/blobs";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { lockRun } from "@/lib/db/store/run-scope";
import { traceIdOf } from "@/lib/review/replay/case";
import { NOT_ENDED } from "@/lib/review/run-status";

/** Removes the messages and files of old runs, and leaves a mark in their place. Resolves to the number of runs. */
export async function removeOldTraces(cutoff: Date, signal: AbortSignal): Promise<number> {
  let removed = 0;
  for (const { id: workspaceId } of await db().workspace.findMany({ select: { id: true } })) {
    const old = { workspaceId, AND: [endedBefore(cutoff), HAS_CONTENT] };
    const needed = await runsThatCasesNeed(workspaceId);
    for (const { id } of await db().run.findMany({ where: old, select: { id: true } })) {
      signal.throwIfAborted();
      if (!needed.has(id) && (await db().$transaction((tx) => emptyRun(tx, id, old)))) removed += 1;
    }
    // No case needs a fix's exact files, though a proven fix's case keeps its run.
    await db().fix.updateMany({
      where: { run: { workspaceId, ...endedBefore(cutoff) }, change: { not: Prisma.DbNull } },
      data: { change: Prisma.DbNull },
    });
    await sweepBlobs(workspaceId);
  }
  return removed;
}

const HAS_CONTENT: Prisma.RunWhereInput = {
  OR: [
    { agentRuns: { some: { messages: { some: { blobHash: { not: REMOVED } } } } } },
    { artifacts: { some: { blobHash: { not: REMOVED } } } },
  ],
};

/** The runs of replays, candidates and arenas are a case's evidence, and never match. */
function endedBefore(cutoff: Date): Prisma.RunWhereInput {
  const lately = { OR: [{ startedAt: { gte: cutoff } }, { finishedAt: { gte: cutoff } }] };
  return {
    createdAt: { lt: cutoff },
    steps: { none: lately },
    agentRuns: { none: lately },
    kind: { notIn: ["replay", "arena"] },
    candidate: null,
    status: { notIn: NOT_ENDED },
    NOT: { pass: { activeIn: { pullRequest: { state: "open" } } } },
  };
}

/** Those that a case cites, that one was replayed in, or that an inspector is making a case of. */
async function runsThatCasesNeed(workspaceId: string): Promise<Set<string | null>> {
  const cases = await db().replayCase.findMany({
    where: { workspaceId },
    select: { traceRefs: true, replays: { select: { run: { select: { parentId: true } } } } },
  });
  const cited = cases.flatMap(({ traceRefs }) => traceRefs.map(traceIdOf));
  const sources = await db().$queryRaw<{ runId: string }[]>`
    SELECT "runId" FROM "AgentRun" WHERE id = ANY(${cited}::text[] || ARRAY(
      SELECT a.assignment->>'traceId' FROM "Run" p JOIN "AgentRun" a ON a."runId" = p.id
      WHERE p."workspaceId" = ${workspaceId} AND p.status IN ('queued', 'running', 'waiting')
    ))`;
  return new Set([
    ...sources.map(({ runId }) => runId),
    ...cases.flatMap(({ replays }) => replays.map(({ run }) => run.parentId)),
  ]);
}

async function emptyRun(tx: Transaction, runId: string, stillOld: Prisma.RunWhereInput): Promise<boolean> {
  // Someone may have retried it since it was listed.
  await lockRun(tx, runId);
  if ((await tx.run.count({ where: { ...stillOld, id: runId } })) === 0) return false;
  await tx.message.deleteMany({ where: { agentRun: { runId }, sequence: { gt: 0 } } });
  await tx.message.updateMany({ where: { agentRun: { runId } }, data: { blobHash: REMOVED } });
  await tx.artifact.updateMany({ where: { runId }, data: { blobHash: REMOVED } });
  return true;
}
