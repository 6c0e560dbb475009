import { env } from "@/lib/config/env";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { removeAbandonedInputs } from "@/lib/sandbox/input-folder";
import { removeIdleClones } from "./idle-clones";
import { removeOldTraces } from "./old-traces";

const DAY_MS = 24 * 3_600_000;

/** Without the setting there is none, and nothing is removed. */
function retentionCutoff(): Date | undefined {
  const days = env("CONTROL_CENTER_RETENTION_DAYS");
  return days === undefined ? undefined : new Date(Date.now() - days * DAY_MS);
}

/** Every web server and worker runs it, since each may have a data folder of its own. */
export async function tidyDataFolder(): Promise<void> {
  const cutoff = retentionCutoff();
  if (!cutoff) return;
  await removeAbandonedInputs();
  const clones = await removeIdleClones(cutoff);
  if (clones > 0) logger.info({ cutoff, clones }, "Removed idle clones");
}

export async function applyRetention(signal: AbortSignal): Promise<void> {
  const cutoff = retentionCutoff();
  if (!cutoff) return;
  await tidyDataFolder();
  const old = { updatedAt: { lt: cutoff } };
  await db().draftComment.deleteMany({ where: { ...old, pullRequest: { ...old, state: { not: "open" } } } });
  const runs = await removeOldTraces(cutoff, signal);
  if (runs > 0) logger.info({ cutoff, runs }, "Removed the traces of old runs");
}
