import { spawn } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { homeDir } from "@/lib/config/home";
import { withConnection } from "./connect";
import { EmbeddedPostgres } from "./embedded-postgres";

test("of two starts at once the later adopts the server, and a crashed one's process id is not trusted", async () => {
  const postgres = new EmbeddedPostgres(homeDir());
  onTestFinished(() => postgres.stop());
  const [url, adopted] = await Promise.all([postgres.start(), new EmbeddedPostgres(homeDir()).start()]);
  expect(adopted).toBe(url);
  await withConnection(url, (client) => client.query("CREATE TABLE kept AS SELECT 1 AS id"));

  const pidFile = path.join(homeDir(), "postgres", "data", "postmaster.pid");
  const [, ...rest] = readFileSync(pidFile, "utf8").split("\n");
  const bystander = spawn("cat", { uid: statSync(pidFile).uid, cwd: "/" });
  onTestFinished(() => void bystander.kill());
  await postgres.stop();
  writeFileSync(pidFile, [bystander.pid, ...rest].join("\n"));

  const { rows } = await withConnection(await postgres.start(), (client) => client.query("SELECT id FROM kept"));
  expect(rows).toEqual([{ id: 1 }]);
});
