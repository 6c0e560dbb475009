import type { Transaction } from "@/lib/db/client";
import { freezeLedger, lockSpace } from "@/lib/db/pass-facts";
import { NOT_ENDED } from "@/lib/db/store/run-scope";
import { stopRun } from "@/lib/db/store/run-store";
import type { PassStatus } from "@/lib/review/pass";
import type { FreshPull } from "@/lib/services/pulls/refresh-pull";

export interface LockedSpace {
  spaceId: string;
  latest: { id: string; runId: string; number: number; status: PassStatus } | null;
}

/** The pull request's one review space, made at first need, and locked. */
export async function lockSpaceOf(tx: Transaction, pullRequestId: string): Promise<LockedSpace> {
  await tx.space.createMany({ data: { pullRequestId }, skipDuplicates: true });
  const { id: spaceId } = await tx.space.findUniqueOrThrow({ where: { pullRequestId } });
  await lockSpace(tx, spaceId);
  const latest = await tx.pass.findFirst({
    where: { spaceId },
    orderBy: { number: "desc" },
    select: { id: true, runId: true, number: true, status: true },
  });
  return { spaceId, latest };
}

/** Gives a run its pass, in place of the latest, which must not be busy. */
export async function addPass(
  tx: Transaction,
  { spaceId, latest }: LockedSpace,
  { headSha, baseRef, mergedOnto }: FreshPull,
  pass: { runId: string; requestedById: string; level: string },
): Promise<string> {
  if (latest) {
    await freezeLedger(tx, latest.id);
    await cancelReplacedRuns(tx, pass.runId, { spaceId, headSha, baseRef });
  }
  const { id } = await tx.pass.create({
    data: { ...pass, spaceId, headSha, baseRef, baseSha: mergedOnto, number: (latest?.number ?? 0) + 1 },
  });
  await tx.space.update({ where: { id: spaceId }, data: { activePassId: id } });
  return id;
}

/** One that has its verdict on this very change goes on to its approval or comment, unless its own pipeline runs anew. */
async function cancelReplacedRuns(
  tx: Transaction,
  newRunId: string,
  { spaceId, ...change }: { spaceId: string; headSha: string; baseRef: string },
): Promise<void> {
  const { pipeline, dryRun } = await tx.pipelineRun.findUniqueOrThrow({ where: { runId: newRunId } });
  const replaced = await tx.pipelineRun.findMany({
    where: {
      status: { in: NOT_ENDED },
      run: { pass: { spaceId } },
      OR: [{ NOT: { run: { pass: change } } }, dryRun ? { pipeline, dryRun } : { pipeline }],
    },
  });
  for (const { runId } of replaced) await stopRun(tx, runId, "cancelled", "A newer review replaced its own.");
}
