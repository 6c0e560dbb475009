import { announceProgress } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import type { RunStatus } from "@/lib/db/generated/client";

/** One attempt at one run. */
export interface RunScope {
  workspaceId: string;
  runId: string;
  attempt: number;
}

export interface PassScope extends RunScope {
  spaceId: string;
  passId: string;
}

export const UNDER_WAY: RunStatus[] = ["queued", "running"];
export const NOT_ENDED: RunStatus[] = [...UNDER_WAY, "waiting"];

/** For a write whose effect shows at once in the open review. One that changes the pass itself must also `announce`. */
export async function shownLive<Result>(
  { workspaceId }: Pick<RunScope, "workspaceId">,
  write: PromiseLike<Result>,
): Promise<Result> {
  const result = await write;
  announceProgress(workspaceId);
  return result;
}

/** The same for a transaction. */
export function writeLive<Result>(
  scope: Pick<RunScope, "workspaceId">,
  write: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return shownLive(scope, db().$transaction(write));
}

interface RunState {
  status: RunStatus;
  attempt: number;
}

/** False once the run has ended or waits, or was cancelled or retried. */
function isRunning(attempt: number, run: RunState | null): boolean {
  return run?.attempt === attempt && UNDER_WAY.includes(run.status);
}

/** Takes no lock, so it is for knowing when to give up. A write goes through `whileCurrent`. */
export async function isCurrent(
  tx: Transaction,
  { runId, attempt }: Pick<RunScope, "runId" | "attempt">,
): Promise<boolean> {
  const [run = null] = await tx.$queryRaw<RunState[]>`
    SELECT p.status::text, r.attempt FROM "PipelineRun" p JOIN "Run" r ON r.id = p."runId" WHERE r.id = ${runId}`;
  return isRunning(attempt, run);
}

/** Held until the transaction ends: the space of its pass first, as everywhere, then the run, whose latest state it gives. */
export async function lockRun(tx: Transaction, runId: string): Promise<RunState | null> {
  const [run] = await tx.$queryRaw<RunState[]>`
    WITH space AS MATERIALIZED (
      SELECT s.id FROM "Space" s JOIN "Pass" p ON p."spaceId" = s.id WHERE p."runId" = ${runId} FOR NO KEY UPDATE OF s
    )
    SELECT p.status::text, r.attempt FROM "PipelineRun" p JOIN "Run" r ON r.id = p."runId"
    WHERE r.id = ${runId} AND (SELECT count(*) FROM space) >= 0 FOR NO KEY UPDATE OF p, r`;
  return run ?? null;
}

/** An attempt that was cancelled or replaced may still be winding down, and must move nothing. */
export function whileCurrent<Result>(
  scope: RunScope,
  write: (tx: Transaction) => Promise<Result>,
): Promise<Result | "stopped"> {
  return writeLive(scope, async (tx) => {
    const run = await lockRun(tx, scope.runId);
    return isRunning(scope.attempt, run) ? write(tx) : "stopped";
  });
}
