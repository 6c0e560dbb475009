import { runningDatabaseUrl } from "@/lib/cli/running-database";
import { homeDir } from "@/lib/config/home";
import { withConnection } from "@/lib/db/connect";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import { pendingMigrations } from "@/lib/db/migrate";
import { assertMayMigrate } from "@/lib/db/privileges";
import type { Outcome } from "./diagnosis";

const OLDEST = 14;

/** Starts and migrates nothing. `whenReadable` gets the URL of a database whose tables are those of this version. */
export async function checkDatabase(whenReadable: (url: string) => Promise<void>): Promise<Outcome> {
  const url = await runningDatabaseUrl();
  if (!url) {
    new EmbeddedPostgres(homeDir()).assertCanStart();
    return {
      state: "note",
      detail: `The embedded Postgres in ${homeDir()} is not running, so what is saved in Settings is not checked. Run \`control-center\` to start it.`,
    };
  }

  return withConnection(url, async (client) => {
    const { rows } = await client.query<{ server_version: string }>("SHOW server_version");
    const major = Number.parseInt(String(rows[0]?.server_version));
    const server = `Postgres ${major} at ${client.host}:${client.port}`;
    if (major < OLDEST) return { state: "broken", detail: `${server} is too old. Use Postgres ${OLDEST} or later.` };

    await assertMayMigrate(client);
    const pending = await pendingMigrations(client);
    if (pending.length > 0) {
      return {
        state: "note",
        detail: `${server} lacks this version's migrations, so what is saved in Settings is not checked. Start Control Center to apply them.`,
      };
    }
    await whenReadable(url);
    return { state: "ok", detail: `${server}, with every migration applied.` };
  });
}
