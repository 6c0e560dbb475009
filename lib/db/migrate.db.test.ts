import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { homeDir } from "@/lib/config/home";
import { withConnection } from "./connect";
import { migrate } from "./migrate";
import { createDatabase } from "./testing/create-database";
import { databaseUrl } from "./url";

function folderOf(migrations: Record<string, string>) {
  const folder = mkdtempSync(path.join(homeDir(), "migrations-"));
  for (const [name, sql] of Object.entries(migrations)) {
    mkdirSync(path.join(folder, name));
    writeFileSync(path.join(folder, name, "migration.sql"), sql);
  }
  return folder;
}

const first = { "1_first": "CREATE TABLE a (id int);\n" };

test("runs that race apply each migration once, in order", async () => {
  const { url } = await createDatabase(databaseUrl());
  const folder = folderOf({ "2_second": "ALTER TABLE a ADD name text;", ...first });
  const runs = await Promise.all([migrate(url, folder), migrate(url, folder), migrate(url, folder)]);
  expect(runs.flat()).toEqual(["1_first", "2_second"]);
});

test("a migration that fails is undone whole, and runs once it is mended", async () => {
  const { url } = await createDatabase(databaseUrl());
  const broken = folderOf({ ...first, "2_second": "CREATE TABLE b (id int); SELECT nonsense;" });
  await expect(migrate(url, broken)).rejects.toThrow(/2_second failed and was undone.*nonsense/);
  expect(await migrate(url, folderOf({ ...first, "2_second": "CREATE TABLE b (id int);" }))).toEqual(["2_second"]);
});

test("an edited or unknown migration is refused, but other line endings are not", async () => {
  const { url } = await createDatabase(databaseUrl());
  await migrate(url, folderOf(first));
  await expect(migrate(url, folderOf({ "1_first": "CREATE TABLE a (id text);\n" }))).rejects.toThrow("1_first");
  await expect(migrate(url, folderOf({}))).rejects.toThrow("1_first");
  expect(await migrate(url, folderOf({ "1_first": "CREATE TABLE a (id int);\r\n" }))).toEqual([]);
});

test("the embedded database ignores the case of letters beyond ASCII", async () => {
  const { rows } = await withConnection(databaseUrl(), (client) =>
    client.query("SELECT 'Ñandú' ILIKE 'ñandÚ' AS same"),
  );
  expect(rows).toEqual([{ same: true }]);
});
