import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { homeDir } from "@/lib/config/home";
import { withConnection } from "@/lib/db/connect";
import { createDatabase } from "@/lib/db/testing/create-database";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { databaseUrl } from "@/lib/db/url";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { testProgram } from "@/scripts/test-programs.mjs";
import { backup } from "./backup";
import { restore } from "./restore";

const { signal } = new AbortController();
const pgDump = testProgram("pg_dump");

test("a database that is not ours is not backed up", async () => {
  vi.stubEnv("DATABASE_URL", (await createDatabase(databaseUrl())).url);
  await expect(backup(path.join(temporaryDir(), "backup.tar"), signal)).rejects.toThrow("no Control Center data");
});

test.runIf(pgDump)("an external database comes back whole in an empty one, and in no other", async () => {
  const file = path.join(temporaryDir(), "backup.tar");
  const { workspace } = await seedWorkspace();
  const empty = await createDatabase(databaseUrl());
  writeFileSync(path.join(homeDir(), "secret"), "a key that the variable has replaced");
  vi.stubEnv("PATH", `${path.dirname(pgDump)}:${process.env.PATH}`);
  vi.stubEnv("DATABASE_URL", `${databaseUrl()}?schema=public&sslmode=disable&uselibpqcompat=true`);
  await backup(file, signal);

  vi.stubEnv("CONTROL_CENTER_HOME", temporaryDir());
  await expect(restore(file, signal)).rejects.toThrow("already has tables");
  vi.stubEnv("DATABASE_URL", empty.url);
  expect(await restore(file, signal)).toContain("with the CONTROL_CENTER_SECRET that it had");
  const { rows } = await withConnection(empty.url, (client) => client.query('SELECT slug FROM "Workspace"'));
  expect(rows).toEqual([{ slug: workspace.slug }]);
});
