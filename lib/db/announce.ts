import { db, type Transaction } from "./client";

export const CHANGES_CHANNEL = "workspace_changed";
export const PROGRESS_CHANNEL = "review_progressed";

/** Tells every open page of the workspace to refresh. In a transaction, they hear of it when it commits. */
export async function announce(tx: Transaction, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${CHANGES_CHANNEL}, ${workspaceId})`;
}

const GATHER_MS = 100;
const progressed = new Set<string>();

/**
 * For the frequent writes inside a running review, once they are committed: only what shows its steps, agents and findings
 * refreshes. Those that come close together share one notice, since Postgres commits notifying transactions one at a time.
 */
export function announceProgress(workspaceId: string): void {
  if (progressed.size === 0) setTimeout(() => void notifyProgress(), GATHER_MS).unref();
  progressed.add(workspaceId);
}

async function notifyProgress(): Promise<void> {
  const workspaceIds = [...progressed];
  progressed.clear();
  try {
    await db().$executeRaw`SELECT pg_notify(${PROGRESS_CHANNEL}, id) FROM unnest(${workspaceIds}::text[]) AS id`;
  } catch {
    // Pages refresh by themselves once the database is back.
  }
}
