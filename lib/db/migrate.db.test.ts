import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { homeDir } from "@/lib/config/home";
import { withConnection } from "./connect";
import { migrate, MIGRATIONS_FOLDER } from "./migrate";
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
  await expect(migrate(url, folderOf({ "0_older": "" }))).rejects.toThrow(/newer release.*1_first/);
  expect(await migrate(url, folderOf({ "1_first": "CREATE TABLE a (id int);\r\n" }))).toEqual([]);
});

test("a user who may not create tables is told what to grant, and that is enough", async () => {
  const { name, url } = await createDatabase(databaseUrl());
  const asAdministrator = (sql: string) => withConnection(url, (client) => client.query(sql));
  await asAdministrator(`CREATE USER ${name} PASSWORD 'guest'`);
  const guestUrl = Object.assign(new URL(url), { username: name, password: "guest" }).href;
  const fix = `ALTER DATABASE ${name} OWNER TO ${name};`;
  await expect(migrate(guestUrl, folderOf(first))).rejects.toThrow(fix);
  await asAdministrator(fix);
  expect(await migrate(guestUrl, folderOf(first))).toEqual(["1_first"]);
});

const RELEASED = "20261225142546_initial";
const RELEASED_DATA = `
  INSERT INTO "Workspace" (id, name, slug) VALUES ('w', 'Acme', 'acme');
  INSERT INTO "Actor" VALUES ('a', 'w', 'person', 'u', 'sample-author');
  INSERT INTO "Repository" (id, "workspaceId", owner, name, "htmlUrl") VALUES ('r', 'w', 'acme', 'shop', '');
  INSERT INTO "PullRequest" VALUES ('p', 'r', 1, 'Fee', '', 'open', false, 'x', '', 'c3', 'fee', 'main', '{}', '{}', now(), now());
  INSERT INTO "Space" VALUES ('s', 'p', NULL);
  INSERT INTO "Run" (id, "workspaceId", graph, settings) SELECT 'run' || n, 'w', '{"nodes":[]}', '{}' FROM generate_series(1, 3) n;
  INSERT INTO "StepRun" ("runId", node, status, note) VALUES ('run2', 'open', 'finished', 'A note.');
  INSERT INTO "Pass" (id, "spaceId", number, "runId", "requestedById", status, problem, level, "headSha", "baseRef", walkthrough) VALUES
    ('pass1', 's', 1, 'run1', 'a', 'failed', 'No model.', 'light', 'c1', 'main', NULL),
    ('pass2', 's', 2, 'run2', 'a', 'awaiting_approval', 'Not sent.', 'light', 'c2', 'main', 'It charges.'),
    ('pass3', 's', 3, 'run3', 'a', 'in_progress', NULL, 'light', 'c3', 'main', NULL);`;

test("passes that the first release stored stay whole, and each becomes a run of pr_review", async () => {
  const { url } = await createDatabase(databaseUrl());
  const sql = readFileSync(path.join(MIGRATIONS_FOLDER, RELEASED, "migration.sql"), "utf8");
  await migrate(url, folderOf({ [RELEASED]: sql }));
  await withConnection(url, async (client) => {
    const rowsOf = async (table: string) => (await client.query(`SELECT * FROM "${table}" ORDER BY 1`)).rows;
    await client.query(RELEASED_DATA);
    const steps = await rowsOf("StepRun");
    await migrate(url);
    expect(await rowsOf("StepRun")).toMatchObject(steps);
    expect(await rowsOf("Pass")).toMatchObject([
      { headSha: "c1", publishState: null, publishProblem: null },
      { headSha: "c2", publishState: "awaiting_approval", publishProblem: "Not sent.", walkthrough: "It charges." },
      { headSha: "c3", publishState: null, publishProblem: null },
    ]);
    const shared = { kind: "pipeline", pipeline: "pr_review", repositoryId: "r", pullRequestId: "p", actorId: "a" };
    expect(await rowsOf("Run")).toMatchObject([
      { ...shared, id: "run1", headSha: "c1", status: "failed", problem: "No model." },
      { ...shared, id: "run2", headSha: "c2", status: "finished", problem: null },
      { ...shared, id: "run3", headSha: "c3", status: "running", problem: null },
    ]);
  });
});

test("the embedded database ignores the case of letters beyond ASCII", async () => {
  const { rows } = await withConnection(databaseUrl(), (client) =>
    client.query("SELECT 'Ñandú' ILIKE 'ñandÚ' AS same"),
  );
  expect(rows).toEqual([{ same: true }]);
});
