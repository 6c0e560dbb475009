import type pg from "pg";
import { logger } from "@/lib/config/logger";
import { isAlive, WORKER_PREFIX } from "./life";

/** Our pool and that of DBOS both have the worker's id in their name. */
const CONNECTIONS_OF = `pg_stat_activity WHERE usename = current_user AND strpos(application_name, $1) > 0`;

/**
 * Puts the unfinished workflows of dead workers back on their queues. DBOS by itself recovers only those of its own
 * executor id, and ours is new at every start. The update mirrors DBOS's own, so check it when upgrading DBOS.
 * A workflow that finished a step with this worker, its own or its pipeline's, is getting on, so the count of its
 * recoveries starts again.
 */
export async function takeOverFromDeadWorkers(connection: pg.Client, ownId: string): Promise<void> {
  const { rows: workers } = await connection.query<{ id: string }>(
    `SELECT executor_id AS id FROM dbos.workflow_status WHERE status = 'PENDING'
     UNION SELECT right(application_name, 36) FROM pg_stat_activity
     WHERE datname = current_database() AND application_name ~ $1`,
    [`^${WORKER_PREFIX}[0-9a-f-]{36}$`],
  );
  for (const { id } of workers) {
    if (id === ownId || (await isAlive(connection, id))) continue;
    await disconnect(connection, id);
    const { rowCount } = await connection.query(
      `UPDATE dbos.workflow_status AS workflow
       SET status = 'ENQUEUED', owner_xid = NULL, started_at_epoch_ms = NULL,
           recovery_attempts = CASE WHEN EXISTS (
             SELECT FROM dbos.operation_outputs AS step
             WHERE step.workflow_uuid = workflow.workflow_uuid AND step.completed_at_epoch_ms >= workflow.started_at_epoch_ms
           ) OR EXISTS (
             SELECT FROM "StepRun" AS step
             WHERE step."runId" = substring(workflow.workflow_uuid FROM '^run-(.+)-[0-9]+$')
               AND extract(epoch FROM step."finishedAt") * 1000 >= workflow.started_at_epoch_ms
           ) THEN 0 ELSE recovery_attempts END,
           queue_name = COALESCE(queue_name, '_dbos_internal_queue')
       WHERE status = 'PENDING' AND executor_id = $1`,
      [id],
    );
    if (rowCount) logger.warn({ dead: id, workflows: rowCount }, "The work of a dead worker is queued again");
  }
}

/** It may only be frozen. This frees its row locks, and leaves it nothing to write with when it wakes. */
async function disconnect(connection: pg.Client, workerId: string): Promise<void> {
  // Postgres waits for one connection at a time, so all are told first.
  for (const waitMs of [0, 1000]) {
    await connection.query(`SELECT pg_terminate_backend(pid, $2) FROM ${CONNECTIONS_OF}`, [workerId, waitMs]);
  }
}
