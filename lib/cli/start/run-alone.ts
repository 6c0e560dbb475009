import type { ChildProcess } from "node:child_process";
import { AppError } from "@/lib/app-error";
import { ensureOwner } from "@/lib/auth/owner";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { logger } from "@/lib/config/logger";
import { closeDb } from "@/lib/db/client";
import { databaseUrl } from "@/lib/db/url";
import { tidyDataFolder } from "@/lib/services/retention/apply-retention";
import { repeat, type BackgroundJob } from "@/lib/worker/background-job";
import { prepareDatabase } from "@/lib/worker/prepare-database";
import { assertChildSettings } from "./child-settings";
import { assertWebIsBuilt, launchWeb, launchWorker } from "./launch";
import { stopRequested } from "./stop-requested";
import { saysReady, SupervisedProcess } from "./supervised-process";
import { assertPortIsFree, webAnswers } from "./web-port";

export async function runWeb(): Promise<void> {
  assertSharedSettings();
  assertWebIsBuilt();
  await assertPortIsFree();
  await runAlone("web server", launchWeb, webAnswers, [
    { name: "tidy the data folder", everyMs: 3_600_000, run: tidyDataFolder },
  ]);
}

export async function runWorker(): Promise<void> {
  assertSharedSettings();
  await runAlone("worker", launchWorker, saysReady);
}

/** Left to their defaults, each process would have a database and a key of its own. */
function assertSharedSettings(): void {
  const missing = (["DATABASE_URL", "CONTROL_CENTER_SECRET"] as const).filter((name) => !env(name));
  if (missing.length === 0) return;
  throw new AppError(
    "not_configured",
    `Set ${missing.join(" and ")}, alike for every web server and worker. To run everything on one machine, use \`control-center start\`.`,
  );
}

/** Runs one process of an installation until a signal asks to stop, and `jobs` beside it. */
async function runAlone(
  name: string,
  launch: () => ChildProcess,
  isReady: (child: ChildProcess) => Promise<unknown>,
  jobs: BackgroundJob[] = [],
): Promise<void> {
  const url = publicUrl();
  assertChildSettings();
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  try {
    await prepareDatabase(databaseUrl());
    await ensureOwner();
  } finally {
    await closeDb();
  }

  const stop = stopRequested();
  const child = new SupervisedProcess(name, launch);
  const stopped = new AbortController();
  const repeating = jobs.map((job) => repeat(job, stopped.signal));
  try {
    await Promise.race([stop, child.started(isReady).then(() => logger.info({ url }, `The ${name} is ready`))]);
    await stop;
  } finally {
    stopped.abort();
    await Promise.all([child.stop(), ...repeating]);
    await closeDb();
  }
  logger.info(`The ${name} has stopped`);
}
