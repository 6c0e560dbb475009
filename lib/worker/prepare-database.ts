import { DBOS } from "@dbos-inc/dbos-sdk";
import { migrate } from "@/lib/db/migrate";

/** Brings our tables and the queue's up to date. Services enqueue by SQL, so both must exist before any of them runs. */
export async function prepareDatabase(url: string): Promise<void> {
  await migrate(url);
  await DBOS.migrate(url);
}
