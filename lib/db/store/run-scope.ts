import { announceProgress } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { isUnderWay, UNDER_WAY, type RunStatus } from "@/lib/review/run-status";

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

/** Without a run, every page that shows any run refreshes. */
type LiveScope = Pick<RunScope, "workspaceId"> & Partial<RunScope>;

/** For a write whose effect shows at once in the open review. One that changes the pass itself must also `announce`. */
export async function shownLive<Result>(
  { workspaceId, runId }: LiveScope,
  write: PromiseLike<Result>,
): Promise<Result> {
  const result = await write;
  announceProgress(workspaceId, runId);
  return result;
}

/** The same for a transaction. */
export function writeLive<Result>(scope: LiveScope, write: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return shownLive(scope, db().$transaction(write));
}

interface RunState {
  status: RunStatus;
  attempt: number;
}

/** False once the run has ended or waits, or was cancelled or retried. */
export function isRunning(attempt: number, run: RunState | null): boolean {
  return run?.attempt === attempt && isUnderWay(run.status);
}

function lockingRun(runId: string): Prisma.Sql {
  return Prisma.sql`
    WITH space AS MATERIALIZED (
      SELECT FROM "Space" WHERE id = coalesce(
        (SELECT "spaceId" FROM "Pass" WHERE "runId" = ${runId}),
        (SELECT "spaceId" FROM "Replay" r JOIN "Pass" p ON p.id = r."passId" WHERE r."runId" = ${runId}),
        (SELECT s.id FROM "Fix" f JOIN "Space" s USING ("pullRequestId") WHERE f."runId" = ${runId})
      ) FOR NO KEY UPDATE
    )
    SELECT status::text, attempt FROM "Run" WHERE id = ${runId} AND (SELECT count(*) FROM space) >= 0 FOR NO KEY UPDATE`;
}

/**
 * Held until the transaction ends: first the space whose findings the run can change, as everywhere, then the run, whose
 * latest state it gives.
 */
export async function lockRun(tx: Transaction, runId: string): Promise<RunState | null> {
  const [run] = await tx.$queryRaw<RunState[]>(lockingRun(runId));
  return run ?? null;
}

/**
 * `whileCurrent` as the condition of a single write, which then needs no transaction. It takes the same locks. The rest
 * of the statement reads the database as it was before the wait for them, so the write must not depend on other rows.
 */
export function ifCurrent({ runId, attempt }: RunScope): Prisma.Sql {
  return Prisma.sql`EXISTS (
    WITH run AS MATERIALIZED (${lockingRun(runId)})
    SELECT FROM run WHERE attempt = ${attempt} AND status = ANY(${UNDER_WAY}::text[])
  )`;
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
