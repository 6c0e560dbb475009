import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { EmbeddedPostgres } from "./embedded-postgres";

/** An empty server in a temporary folder, which `remove` stops and deletes. */
export async function startScratchPostgres(): Promise<{ url: string; remove(): Promise<void> }> {
  const home = mkdtempSync(path.join(tmpdir(), "control-center-postgres-"));
  const postgres = new EmbeddedPostgres(home);
  return {
    url: await postgres.start(),
    async remove() {
      await postgres.stop();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
