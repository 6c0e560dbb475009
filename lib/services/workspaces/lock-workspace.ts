import type { Transaction } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";

/** Makes changes to a workspace's settings take turns, so that none is lost or checked against stale rows. */
export async function lockWorkspace(tx: Transaction, id: string): Promise<Workspace> {
  await tx.$executeRaw`SELECT 1 FROM "Workspace" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.workspace.findUniqueOrThrow({ where: { id } });
}
