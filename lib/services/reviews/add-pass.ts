import type { Transaction } from "@/lib/db/client";
import { freezeLedger, lockSpace } from "@/lib/db/pass-facts";
import { loadPassStatus } from "@/lib/db/pass-status";
import type { PassStatus } from "@/lib/review/pass";
import { NOT_ENDED } from "@/lib/review/run-status";
import type { FreshPull } from "@/lib/services/pulls/refresh-pull";
import { stopRun } from "@/lib/services/runs/end";
import { pipelineKind } from "./pipeline-kind";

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
    select: { id: true, runId: true, number: true, publishState: true },
  });
  return { spaceId, latest: latest && { ...latest, status: await loadPassStatus(tx, latest) } };
}

/** Gives a run its pass, in place of the latest, which must not be busy. */
export async function addPass(
  tx: Transaction,
  { spaceId, latest }: LockedSpace,
  { headSha, baseRef, mergedOnto }: FreshPull,
  pass: { runId: string; level: string },
): Promise<string> {
  if (latest) {
    await freezeLedger(tx, latest.id);
    await cancelReplacedRuns(tx, pass.runId, { spaceId, headSha, baseRef });
  }
  const { id } = await tx.pass.create({
    data: { ...pass, spaceId, headSha, baseRef, baseSha: mergedOnto, number: (latest?.number ?? 0) + 1 },
    select: { id: true },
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
  const { pipeline, dryRun } = await tx.run.findUniqueOrThrow({
    where: { id: newRunId },
    select: { pipeline: true, dryRun: true },
  });
  const replaced = await tx.run.findMany({
    select: { id: true },
    where: {
      status: { in: NOT_ENDED },
      pass: { spaceId },
      OR: [{ NOT: { pass: change } }, dryRun ? { pipeline, dryRun } : { pipeline }],
    },
  });
  for (const { id } of replaced) await stopRun(tx, pipelineKind, id, "cancelled", "A newer review replaced its own.");
}
