import { db } from "./client";

/** The application name of the one connection that a worker keeps for as long as it lives. */
export const LIVE_WORKER = "live worker";

export function countLiveWorkers(): Promise<{ value: number }[]> {
  return db().$queryRaw`
    SELECT count(*)::int AS value FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = ${LIVE_WORKER}`;
}
