import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";
import getPort from "get-port";
import { withConnection } from "@/lib/db/connect";
import { test } from "./support/installation";

test("one instance runs per data folder, a worker that dies is replaced, and Ctrl-C stops all of it", async ({
  installation,
  page,
}) => {
  const first = installation.start();
  await first.signInLink();

  const second = installation.start({ PORT: String(await getPort()) });
  expect(await second.exitCode).toBe(2);
  expect(second.output).toContain(`already running on ${installation.home}, at ${installation.url}`);

  await page.goto(await installation.run(["login-link"], { PORT: "" }).signInLink());
  await expect(page).toHaveURL(/\/w\/main/);

  await withConnection(installation.postgres.url(), async (client) => {
    const lifeLocks = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'SELECT DISTINCT executor_id%'";
    const workers = async () => (await client.query(lifeLocks)).rows.map((row) => row.pid);
    await expect.poll(workers).toHaveLength(1);
    const [doomed] = await workers();
    await client.query("SELECT pg_terminate_backend($1)", [doomed]);
    await expect.poll(async () => (await workers()).filter((pid) => pid !== doomed)).toHaveLength(1);
  });

  first.process.kill("SIGINT");
  expect(await first.exitCode).toBe(0);
  expect(await installation.postgres.isRunning()).toBe(false);
  await expect(fetch(installation.url)).rejects.toThrow();

  const tooLate = installation.run(["login-link"]);
  expect(await tooLate.exitCode).toBe(2);
  expect(tooLate.output).toContain("is not running");
});

test("it starts again after kill -9 of itself or of Postgres, with the session intact", async ({
  installation,
  page,
}) => {
  const first = installation.start();
  await page.request.get(await first.signInLink(), { maxRedirects: 0 });
  first.process.kill("SIGKILL");
  await first.exitCode;

  const second = installation.start();
  await second.signInLink();
  const [postmaster] = readFileSync(path.join(installation.home, "postgres/data/postmaster.pid"), "utf8").split("\n");
  process.kill(Number(postmaster), "SIGKILL");
  expect(await second.exitCode).toBe(2);
  expect(second.output).toContain("The embedded Postgres stopped");

  await installation.start().signInLink();
  await page.goto(installation.url);
  await expect(page).toHaveURL(/\/w\/main/);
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
    [installation.start({ DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await getPort()}/db` }), "Cannot connect"],
  ] as const;
  for (const [command, message] of cases) {
    expect(await command.exitCode).toBe(2);
    expect(command.output).toContain(message);
    expect(command.output).not.toMatch(/hunter2|\n\s+at /);
  }
});
