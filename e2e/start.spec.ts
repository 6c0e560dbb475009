import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";
import { withConnection } from "@/lib/db/connect";
import { freePort } from "./support/free-port";
import { test } from "./support/installation";

test("one instance runs per folder, a dead worker is replaced, a session outlives kill -9, and a dead Postgres stops all", async ({
  installation,
  request,
}) => {
  const first = installation.start();
  await first.signInLink();
  expect(first.output).not.toContain("Warning");
  const second = installation.start({ PORT: String(await freePort()) });
  expect(await second.exitCode).toBe(2);
  expect(second.output).toContain(`already running on ${installation.home}, at ${installation.url}`);

  await request.get(await installation.run(["login-link"], { PORT: "" }).signInLink(), { maxRedirects: 0 });

  await withConnection(installation.postgres.url(), async (client) => {
    const lifeLocks = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'SELECT executor_id AS id%'";
    const workers = async () => (await client.query(lifeLocks)).rows.map((row) => row.pid);
    await expect.poll(workers).toHaveLength(1);
    const [doomed] = await workers();
    await client.query("SELECT pg_terminate_backend($1)", [doomed]);
    await expect.poll(async () => (await workers()).filter((pid) => pid !== doomed)).toHaveLength(1);
  });

  first.process.kill("SIGKILL");
  await first.exitCode;
  const heir = installation.start();
  await heir.signInLink();
  expect((await request.get(installation.url, { maxRedirects: 0 })).headers().location).toMatch(/^\/w\/main/);

  const [postmaster] = readFileSync(path.join(installation.home, "postgres/data/postmaster.pid"), "utf8").split("\n");
  process.kill(Number(postmaster), "SIGKILL");
  expect(await heir.exitCode).toBe(2);
  expect(heir.output).toContain("The embedded Postgres stopped");
});

test("a taken port is named, and nothing is left running", async ({ installation }) => {
  const other = createServer().listen(installation.port, "127.0.0.1");
  await once(other, "listening");
  const command = installation.start();
  const exitCode = await command.exitCode;
  other.close();
  expect(exitCode).toBe(2);
  expect(command.output).toContain(`Port ${installation.port} on 127.0.0.1 is already in use`);
  expect(await installation.postgres.isRunning()).toBe(false);
});

test("bad usage and bad settings exit with 2 and one message", async ({ installation }) => {
  const cases = [
    [installation.run(["start", "--nonsense"]), "unknown option"],
    [installation.run(["reveiw"]), "unknown command 'reveiw'"],
    [installation.start({ PORT: "eighty" }), "PORT must be a number"],
    [installation.start({ CONTROL_CENTER_REQUESTS_PER_MINUTE: "0" }), "PER_MINUTE must be 1 or more"],
    [installation.start({ DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/db` }), "Cannot connect"],
  ] as const;
  for (const [command, message] of cases) {
    expect(await command.exitCode).toBe(2);
    expect(command.output).toContain(message);
    expect(command.output).not.toMatch(/hunter2|\n\s+at /);
  }
});
