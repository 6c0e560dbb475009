import { ANYTHING, type Change } from "@/lib/review/workspace-change";
import { db, type Transaction } from "./client";

/** A notice is the workspace's id, a space, and the change as JSON. */
export const CHANGES_CHANNEL = "workspace_changed";

/** A change, whose pull request may also be named by one of its passes, or by the run of one. */
export interface Subject extends Partial<Change> {
  passId?: string;
  runId?: string;
}

interface Notice {
  workspaceId: string;
  subject: Subject;
}

async function notify(tx: Transaction, notices: Notice[]): Promise<void> {
  const rows = notices.map(({ workspaceId, subject: { passId, runId, ...change } }) => ({
    workspace: workspaceId,
    pass: passId,
    run: runId,
    change: { ...ANYTHING, ...change },
  }));
  await tx.$executeRaw`
    SELECT pg_notify(${CHANGES_CHANNEL}, workspace || ' ' || (jsonb_build_object('pullRequestId', (
      SELECT s."pullRequestId" FROM "Pass" p JOIN "Space" s ON s.id = p."spaceId" WHERE p.id = n.pass OR p."runId" = n.run
    )) || change)::text)
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS n(workspace text, pass text, run text, change jsonb)`;
}

/**
 * Tells the open pages of the workspace what changed. With no subject, they refresh everything. In a transaction, they
 * hear of it when it commits.
 */
export function announce(tx: Transaction, workspaceId: string, subject: Subject = {}): Promise<void> {
  return notify(tx, [{ workspaceId, subject }]);
}

const GATHER_MS = 100;
const progressed = new Map<string, Notice>();

/**
 * For the frequent writes inside a run, once they are committed: only what shows its steps, agents and findings
 * refreshes. Those that come close together share one statement, since Postgres commits notifying transactions one at a time.
 */
export function announceProgress(workspaceId: string, runId?: string): void {
  if (progressed.size === 0) setTimeout(() => void notifyProgress(), GATHER_MS).unref();
  progressed.set(runId ?? workspaceId, { workspaceId, subject: { sort: "progress", runId } });
}

async function notifyProgress(): Promise<void> {
  const notices = [...progressed.values()];
  progressed.clear();
  try {
    await notify(db(), notices);
  } catch {
    // Pages refresh by themselves once the database is back.
  }
}
