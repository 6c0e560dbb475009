import { setTimeout as sleep } from "node:timers/promises";
import { logger } from "@/lib/config/logger";

/** Work that every worker repeats for as long as it lives. A failure is logged, and the next round runs as usual. */
export interface BackgroundJob {
  name: string;
  /** The rest between the end of one round and the start of the next. */
  everyMs: number;
  run(signal: AbortSignal): Promise<void>;
}

export async function repeat(job: BackgroundJob, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await job.run(signal).catch((err: unknown) => {
      if (!signal.aborted) logger.error({ err, job: job.name }, "A background job failed");
    });
    await sleep(job.everyMs, undefined, { signal }).catch(() => {});
  }
}
