import { env } from "@/lib/config/env";
import { assertSecretIsUsable } from "@/lib/config/secret";

const READ_BY_CHILDREN = [
  "CONTROL_CENTER_METRICS_TOKEN",
  "CONTROL_CENTER_REQUESTS_PER_MINUTE",
  "CONTROL_CENTER_POLL_SECONDS",
  "CONTROL_CENTER_RETENTION_DAYS",
  "CONTROL_CENTER_TAKEOVER_SECONDS",
  "CONTROL_CENTER_WORKER_REVIEWS",
  "CONTROL_CENTER_WORKSPACE_REVIEWS",
  "CONTROL_CENTER_PROVIDER_REQUESTS",
] as const;

/** Refuses a bad value now, which would otherwise show nowhere but in the web server's or the worker's log. */
export function assertChildSettings(): void {
  for (const name of READ_BY_CHILDREN) env(name);
  assertSecretIsUsable();
}
