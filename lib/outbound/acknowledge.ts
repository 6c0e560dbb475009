import { logger } from "@/lib/config/logger";
import type { Activity } from "@/lib/github/activity";
import type { Destination } from "./github-writes";

/** A courtesy that cannot be doubled, so it needs no marker, and its failure stops nothing. */
export async function acknowledge({ gitHub, pull }: Destination, activity: Activity): Promise<void> {
  await gitHub.addEyes(pull, activity).catch((err: unknown) => logger.warn({ err }, "Could not react on GitHub"));
}
