import { existsSync, mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { withConnection } from "@/lib/db/connect";
import { databaseUrl } from "@/lib/db/url";
import { test } from "./support/installation";

test("a web server and two workers start together on an empty database, report on themselves, and stop cleanly", async ({
  installation,
  request,
}) => {
  const sql = (query: string) => withConnection(databaseUrl(), (client) => client.query(query));
  const name = `operate_${installation.port}`;
  await sql(`CREATE DATABASE ${name}`);
  const token = "a-token-for-the-metrics";
  const shared = {
    DATABASE_URL: Object.assign(new URL(databaseUrl()), { pathname: name }).href,
    CONTROL_CENTER_SECRET: "a-secret-that-they-share",
    CONTROL_CENTER_METRICS_TOKEN: token,
    CONTROL_CENTER_REQUESTS_PER_MINUTE: "50",
  };
  const idleClone = join(installation.home, "repositories", "idle");
  mkdirSync(idleClone, { recursive: true });
  utimesSync(idleClone, 0, 0);
  const webOnly = { CONTROL_CENTER_RETENTION_DAYS: "30" };
  const web = installation.run(["web"], { ...shared, ...webOnly });
  const [worker, stranded] = [installation.run(["worker"], shared), installation.run(["worker"], shared)];
  for (const command of [web, worker, stranded])
    await expect.poll(() => command.output, { intervals: [100] }).toContain("is ready");
  const get = (path: string, headers = {}) => request.get(installation.url + path, { headers });
  expect((await get("/api/ready")).status()).toBe(200);
  await expect.poll(() => existsSync(idleClone)).toBe(false);

  const link = await installation.run(["login-link"], shared).signInLink();
  const inbox = await request.get(link);
  expect(inbox.url()).toContain("/w/main");
  const nonce = /script-src 'self' 'nonce-(.+?)'/.exec(inbox.headers()["content-security-policy"]!)![1];
  const inlineScripts = (await inbox.text()).match(/<script(?![^>]* src=)[^>]*>/g)!;
  expect(inlineScripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);

  expect((await get("/api/metrics", { Authorization: "Bearer another" })).status()).toBe(401);
  const scrape = async () => (await get("/api/metrics", { Authorization: `Bearer ${token}` })).text();
  await withConnection(shared.DATABASE_URL, (client) =>
    client.query(
      "INSERT INTO dbos.workflow_status (workflow_uuid, status, name, queue_name) VALUES ('w', 'ENQUEUED', 'w', 'idle')",
    ),
  );
  expect(await scrape()).toContain('control_center_workflows{queue="idle",state="waiting"} 1');

  worker.process.kill("SIGTERM");
  expect(await worker.exitCode).toBe(0);
  await expect.poll(scrape, { intervals: [500] }).toContain("control_center_workers 1");
  await sql(`DROP DATABASE ${name} WITH (FORCE)`);
  expect((await get("/api/ready")).status()).toBe(503);
  expect((await get("/api/health")).status()).toBe(200);
  const asAgent = { headers: { Authorization: "Bearer cct_unchecked" } };
  expect((await request.post(`${installation.url}/api/mcp`, asAgent)).status()).toBe(503);
  await expect.poll(async () => (await get("/api/health")).status(), { intervals: [0] }).toBe(429);

  await expect.poll(() => stranded.output).toMatch(/^\{.*Cannot connect to Postgres.*The worker cannot go on"\}$/m);

  for (const command of [web, stranded]) {
    command.process.kill("SIGTERM");
    expect(await command.exitCode).toBe(0);
  }
});
