import { subscribe } from "node:diagnostics_channel";
import type pg from "pg";
import { env } from "@/lib/config/env";
import { logger } from "@/lib/config/logger";
import { admitConnections } from "@/lib/db/client";
import { connect, tryLock } from "@/lib/db/connect";
import { LIVE_WORKER } from "@/lib/db/live-workers";
import { databaseUrl } from "@/lib/db/url";

/** Followed by the worker's id, it names the worker's lock, and each connection of its pool. */
export const WORKER_PREFIX = "worker ";

export interface Life {
  /** Lends the connection that holds the lock. The worker lives only while it keeps using it. */
  renew(work: (connection: pg.Client) => Promise<void>): Promise<void>;
  end(): Promise<void>;
}

/**
 * Once false, it stays so: no id is used twice. Askers share the lock, so none takes another for its holder. The
 * connection that holds it cannot ask.
 */
export async function isAlive(connection: pg.ClientBase, workerId: string): Promise<boolean> {
  const { rows } = await connection.query<{ free: boolean }>(
    "SELECT pg_try_advisory_xact_lock_shared(hashtextextended($1, 0)) AS free",
    [WORKER_PREFIX + workerId],
  );
  return rows[0]?.free === false;
}

/**
 * A worker is alive exactly as long as one connection holds its lock, and Postgres closes that once it goes unused.
 * Others then take its work over, so from that moment this process must do nothing more: it exits on the spot.
 */
export async function beginLife(workerId: string): Promise<Life> {
  const limitMs = env("CONTROL_CENTER_TAKEOVER_SECONDS") * 1000;
  const connection = await connect(databaseUrl());
  let renewedAt = performance.now();
  let ended = false;
  await connection.query(`SET idle_session_timeout = ${limitMs}; SET application_name = '${LIVE_WORKER}'`);
  await tryLock(connection, WORKER_PREFIX + workerId);

  function die(cause: string): void {
    if (ended) return;
    logger.error({ worker: workerId }, `The worker ${cause}, and leaves its work to the next`);
    process.exit(1);
  }
  function dieIfLapsed(): void {
    if (performance.now() - renewedAt >= limitMs) die("was frozen or cut off from the database for too long");
  }

  for (const event of ["error", "end"] as const) connection.once(event, () => die("lost its database connection"));
  const watchdog = setInterval(dieIfLapsed, 1000).unref();
  // A worker that wakes carries on from mid-sentence, before any timer. This comes just before a request's first byte.
  subscribe("undici:client:sendHeaders", dieIfLapsed);
  // Named first: whoever takes over then either finds this connection and ends it, or the check fails.
  admitConnections(async (pooled) => {
    await pooled.query("SELECT set_config('application_name', $1, false)", [WORKER_PREFIX + workerId]);
    if (await isAlive(pooled, workerId)) return;
    die("lost its lock");
    throw new Error("The worker has stopped.");
  });
  logger.debug({ worker: workerId }, "A worker has started");

  return {
    async renew(work) {
      const askedAt = performance.now();
      await work(connection);
      renewedAt = askedAt;
    },
    async end() {
      ended = true;
      clearInterval(watchdog);
      await connection.end();
    },
  };
}
