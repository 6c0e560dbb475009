import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { withConnection } from "./connect";
import { EmbeddedPostgres } from "./embedded-postgres";

/** An empty server in a temporary folder, which never waits for the disk and which `remove` stops and deletes. */
export async function startScratchPostgres(): Promise<{ url: string; remove(): Promise<void> }> {
  const home = mkdtempSync(path.join(tmpdir(), "control-center-postgres-"));
  const postgres = new EmbeddedPostgres(home);
  const url = await postgres.start();
  await withConnection(url, async (client) => {
    await client.query("ALTER SYSTEM SET fsync = off");
    await client.query("SELECT pg_reload_conf()");
  });
  return {
    url,
    async remove() {
      await postgres.stop();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
