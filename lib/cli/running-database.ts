import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { closeDb } from "@/lib/db/client";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";

/** The external database, else this data folder's own if it is running. It starts nothing. */
export async function runningDatabaseUrl(): Promise<string | undefined> {
  const embedded = new EmbeddedPostgres(homeDir());
  return env("DATABASE_URL") ?? ((await embedded.isRunning()) ? embedded.url() : undefined);
}

/** Points `db()` at `url`, and closes it afterwards so that the command can end. */
export async function withDatabase<T>(url: string, work: () => Promise<T>): Promise<T> {
  process.env.DATABASE_URL = url;
  try {
    return await work();
  } finally {
    await closeDb();
  }
}
