import { createHash, timingSafeEqual } from "node:crypto";
import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { db } from "@/lib/db/client";
import { countLiveWorkers } from "@/lib/db/live-workers";
import { countRequests } from "@/lib/db/model-requests";
import { PASS_STATUS } from "@/lib/db/pass-status";

/** A gauge that is read from Postgres at each scrape. The columns beside `value` are its labels. */
function queried(
  registry: Registry,
  metric: { name: string; help: string; labelNames: string[] },
  query: () => Promise<{ value: number }[]>,
): void {
  new Gauge({
    ...metric,
    registers: [registry],
    async collect(): Promise<void> {
      const rows = await query();
      this.reset();
      for (const { value, ...labels } of rows) this.set(labels, value);
    },
  });
}

function createRegistry(): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  queried(registry, { name: "control_center_workers", help: "Live workers", labelNames: [] }, countLiveWorkers);
  queried(
    registry,
    { name: "control_center_passes", help: "Stored review passes", labelNames: ["status"] },
    () => db().$queryRaw`SELECT ${PASS_STATUS} AS status, count(*)::int AS value FROM "Pass" p GROUP BY 1`,
  );
  queried(
    registry,
    { name: "control_center_workflows", help: "Unfinished work", labelNames: ["queue", "state"] },
    () => db().$queryRaw`
      SELECT coalesce(queue_name, 'none') AS queue,
             CASE status WHEN 'PENDING' THEN 'running' ELSE 'waiting' END AS state, count(*)::int AS value
      FROM dbos.workflow_status WHERE status IN ('PENDING', 'ENQUEUED') GROUP BY 1, 2`,
  );
  queried(
    registry,
    { name: "control_center_queue_wait_seconds", help: "The age of the oldest waiting work", labelNames: ["queue"] },
    () => db().$queryRaw`
      SELECT coalesce(queue_name, 'none') AS queue, (extract(epoch FROM now()) - min(created_at) / 1000.0)::float8 AS value
      FROM dbos.workflow_status WHERE status = 'ENQUEUED' GROUP BY 1`,
  );
  queried(
    registry,
    { name: "control_center_model_requests", help: "Requests to models", labelNames: ["provider", "state"] },
    countRequests,
  );
  return registry;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

let registry: Registry | undefined;

/** The figures span all workspaces, so no workspace's API token opens them. */
export async function readMetrics(token: string): Promise<{ text: string; contentType: string }> {
  const expected = env("CONTROL_CENTER_METRICS_TOKEN");
  if (!expected || !timingSafeEqual(digest(token), digest(expected))) {
    throw new AppError(
      "unauthenticated",
      'Set CONTROL_CENTER_METRICS_TOKEN on the server, and send it as "Authorization: Bearer <token>".',
    );
  }
  registry ??= createRegistry();
  return { text: await registry.metrics(), contentType: registry.contentType };
}
