import { env } from "@/lib/config/env";
import { logger } from "@/lib/config/logger";
import { removeAbandonedInputs } from "@/lib/sandbox/input-folder";
import { removeIdleClones } from "./idle-clones";
import { removeOldTraces } from "./old-traces";

const DAY_MS = 24 * 3_600_000;

/** Every worker runs it, since each may have a data folder of its own. Without the setting it removes nothing. */
export async function applyRetention(signal: AbortSignal): Promise<void> {
  const days = env("CONTROL_CENTER_RETENTION_DAYS");
  if (days === undefined) return;
  const cutoff = new Date(Date.now() - days * DAY_MS);
  await removeAbandonedInputs();
  const clones = await removeIdleClones(cutoff);
  const runs = await removeOldTraces(cutoff, signal);
  if (clones + runs > 0) logger.info({ days, clones, runs }, "Removed idle clones, and the traces of old runs");
}
