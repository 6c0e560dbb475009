import type { Transaction } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";

/**
 * Locks the workspace's row, so that concurrent changes to its settings are neither lost nor checked against stale
 * rows.
 */
export async function lockWorkspace(tx: Transaction, id: string): Promise<Workspace> {
  await tx.$executeRaw`SELECT 1 FROM "Workspace" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.workspace.findUniqueOrThrow({ where: { id } });
}
