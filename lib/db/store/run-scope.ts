import { announceProgress } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";

/** One attempt at the run of one pass. */
export interface RunScope {
  workspaceId: string;
  spaceId: string;
  passId: string;
  runId: string;
  attempt: number;
}

/** A transaction whose effect shows at once in the open review. One that changes the pass itself must also `announce`. */
export function writeLive<Result>(
  { workspaceId }: Pick<RunScope, "workspaceId">,
  write: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db().$transaction(async (tx) => {
    const result = await write(tx);
    await announceProgress(tx, workspaceId);
    return result;
  });
}

/** False once the pass has ended, or was cancelled or retried. */
export async function isCurrent(
  tx: Transaction,
  { passId, attempt }: Pick<RunScope, "passId" | "attempt">,
): Promise<boolean> {
  const where = { id: passId, status: { in: ["requested" as const, "in_progress" as const] }, run: { attempt } };
  return (await tx.pass.count({ where })) > 0;
}
