import { setTimeout as sleep } from "node:timers/promises";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { logger } from "@/lib/config/logger";
import { tryLock, withConnection } from "@/lib/db/connect";
import { migrate } from "@/lib/db/migrate";
import { wrongSecretWarning } from "@/lib/db/saved-credentials";

/** Brings our tables and the queue's up to date. Services enqueue by SQL, so both must exist before any of them runs. */
export async function prepareDatabase(url: string): Promise<void> {
  await withConnection(url, async (client) => {
    // One process at a time. A query that waited for the lock would hold up the indexes that DBOS builds concurrently.
    while (!(await tryLock(client, "prepare database"))) await sleep(100);
    await migrate(url);
    await DBOS.migrate(url);
  });
  // No reason to stop: someone who has lost the key needs the app to enter the credentials again.
  const warning = await wrongSecretWarning(url);
  if (warning) logger.warn(warning);
}
