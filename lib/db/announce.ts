import type { Transaction } from "./client";

export const CHANGES_CHANNEL = "workspace_changed";
export const PROGRESS_CHANNEL = "review_progressed";

/** Tells every open page of the workspace to refresh. In a transaction, they hear of it when it commits. */
export async function announce(tx: Transaction, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${CHANGES_CHANNEL}, ${workspaceId})`;
}

/** For the frequent writes inside a running review: only what shows its steps, agents and findings refreshes. */
export async function announceProgress(tx: Transaction, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${PROGRESS_CHANNEL}, ${workspaceId})`;
}
