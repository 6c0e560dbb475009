import { env } from "@/lib/config/env";

const READ_BY_WORKERS = [
  "CONTROL_CENTER_POLL_SECONDS",
  "CONTROL_CENTER_RETENTION_DAYS",
  "CONTROL_CENTER_TAKEOVER_SECONDS",
  "CONTROL_CENTER_WORKER_REVIEWS",
  "CONTROL_CENTER_WORKSPACE_REVIEWS",
  "CONTROL_CENTER_PROVIDER_REQUESTS",
] as const;

/** Refuses a bad value now, which would otherwise show nowhere but in the worker's log. */
export function assertWorkerSettings(): void {
  for (const name of READ_BY_WORKERS) env(name);
}
