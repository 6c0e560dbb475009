import type pg from "pg";
import { connect, tryLock, unlock } from "@/lib/db/connect";

const lifeLock = (executorId: string): string => `worker ${executorId}`;

/** A worker is alive exactly as long as this connection holds its lock. */
export async function holdLifeLock(url: string, executorId: string): Promise<pg.Client> {
  const connection = await connect(url);
  // A frozen worker would keep its lock for ever. A healthy one uses this connection every second.
  await connection.query("SET idle_session_timeout = '2min'");
  await tryLock(connection, lifeLock(executorId));
  return connection;
}

/**
 * Puts the unfinished workflows of dead workers back on their queues. DBOS by itself recovers only those of its own
 * executor id, and ours is new at every start. The update mirrors DBOS's own, so check it when upgrading DBOS.
 */
export async function takeOverFromDeadWorkers(connection: pg.Client, executorId: string): Promise<void> {
  const { rows: others } = await connection.query<{ id: string }>(
    "SELECT DISTINCT executor_id AS id FROM dbos.workflow_status WHERE status = 'PENDING' AND executor_id <> $1",
    [executorId],
  );
  for (const { id } of others) {
    if (!(await tryLock(connection, lifeLock(id)))) continue;
    try {
      await connection.query(
        `UPDATE dbos.workflow_status
         SET status = 'ENQUEUED', owner_xid = NULL, started_at_epoch_ms = NULL,
             queue_name = COALESCE(queue_name, '_dbos_internal_queue')
         WHERE status = 'PENDING' AND executor_id = $1`,
        [id],
      );
    } finally {
      await unlock(connection, lifeLock(id));
    }
  }
}
