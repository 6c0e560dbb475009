import { announce } from "@/lib/db/announce";
import type { Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { whileCurrent, type RunScope } from "@/lib/db/store/run-scope";
import { closeAgentRuns } from "@/lib/db/store/transcript-store";
import { NOT_ENDED } from "@/lib/review/run-status";
import type { RunKind } from "./kind";

async function endRun(
  tx: Transaction,
  runId: string,
  status: "finished" | "failed" | "cancelled",
  problem: string | null,
): Promise<boolean> {
  const { count } = await tx.run.updateMany({
    where: { id: runId, status: { in: NOT_ENDED } },
    data: { status, problem: storable(problem), finishedAt: new Date() },
  });
  if (count === 0) return false;
  await closeAgentRuns(tx, { runId }, { status: "failed", cause: "cancelled", message: problem ?? "The run ended." });
  return true;
}

/** Ends a run early, unless it has ended. Its worker notices within a second. Call it under `lockRun`. */
export async function stopRun(
  tx: Transaction,
  kind: RunKind,
  runId: string,
  status: "failed" | "cancelled",
  problem: string,
): Promise<void> {
  if (await endRun(tx, runId, status, problem)) await kind.onStop?.(tx, runId, storable(problem));
}

/**
 * Stores the result of an attempt and ends its run, both or neither. False when the attempt is no longer the current one.
 *
 * @param storeResult gives null, or why the run counts as failed for all that
 */
export async function finishRun(
  scope: RunScope,
  storeResult: (tx: Transaction) => Promise<string | null>,
): Promise<boolean> {
  const outcome = await whileCurrent(scope, async (tx) => {
    const problem = await storeResult(tx);
    await endRun(tx, scope.runId, problem === null ? "finished" : "failed", problem);
    await announce(tx, scope.workspaceId, { runId: scope.runId });
  });
  return outcome !== "stopped";
}
