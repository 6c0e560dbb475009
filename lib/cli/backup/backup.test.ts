import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { homeDir } from "@/lib/config/home";
import { withConnection } from "@/lib/db/connect";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import { backup } from "./backup";
import { restore } from "./restore";

const { signal } = new AbortController();

function enterEmptyHome() {
  const home = mkdtempSync(path.join(tmpdir(), "control-center-backup-"));
  const postgres = new EmbeddedPostgres(home);
  onTestFinished(() => postgres.stop().then(() => rmSync(home, { recursive: true, force: true })));
  vi.stubEnv("CONTROL_CENTER_HOME", home);
  return { home, postgres };
}

test("a stopped installation comes back in an empty home with its key, and nothing is overwritten", async () => {
  const [file, cut] = [path.join(homeDir(), "backup.tar"), path.join(homeDir(), "cut.tar")];
  vi.stubEnv("CONTROL_CENTER_SECRET", "");
  vi.stubEnv("DATABASE_URL", "");
  const first = enterEmptyHome();
  await expect(backup(file, signal)).rejects.toThrow("There is no database");
  await withConnection(await first.postgres.start(), (client) =>
    client.query(`CREATE TABLE kept AS SELECT '${encryptSecret("a token")}' AS cipher`),
  );
  await expect(backup(file, signal)).rejects.toThrow("Stop Control Center");
  await first.postgres.stop();
  await expect(backup(file, AbortSignal.abort())).rejects.toThrow();
  expect(await backup(file, signal)).toContain("keep it private");
  expect([readdirSync(path.dirname(file)), statSync(file).mode & 0o777]).toEqual([["backup.tar"], 0o600]);
  await expect(backup(file, signal)).rejects.toThrow("exists");
  await expect(restore(file, signal)).rejects.toThrow("already holds an installation");

  const second = enterEmptyHome();
  const whole = readFileSync(file);
  const betweenTwoMembers = whole.indexOf("postgres/data/base/");
  for (const length of [100_001, betweenTwoMembers]) {
    writeFileSync(cut, whole.subarray(0, length));
    await expect(restore(cut, signal)).rejects.toThrow("not a whole backup");
  }
  expect(readdirSync(second.home)).toEqual([]);
  await restore(file, signal);
  const { rows } = await withConnection(await second.postgres.start(), (client) => client.query("TABLE kept"));
  expect(decryptSecret(rows[0].cipher)).toBe("a token");
});
