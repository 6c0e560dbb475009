import type { Transaction } from "./client";

export const CHANGES_CHANNEL = "workspace_changed";

/** Tells every open page of the workspace to refresh. In a transaction, they hear of it when it commits. */
export async function announce(tx: Transaction, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${CHANGES_CHANNEL}, ${workspaceId})`;
}
