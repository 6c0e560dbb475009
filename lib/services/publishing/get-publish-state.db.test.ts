import { expect, test } from "vitest";
import { withConnection } from "@/lib/db/connect";
import { databaseUrl } from "@/lib/db/url";
import { startPublishHarness } from "./testing/publish-harness";

const BLOCKED = "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))";

test("a publication that ends while the state is read is seen together with its offer, or not at all", async () => {
  const { passId, press, state } = await startPublishHarness();
  const id = await press();
  const during = await withConnection(databaseUrl(), async (client) => {
    await client.query('BEGIN; LOCK TABLE "Publication"');
    const reading = state();
    await expect.poll(async () => (await client.query(BLOCKED)).rowCount, { timeout: 60_000 }).toBeTruthy();
    await client.query(`UPDATE "Publication" SET status = 'outdated' WHERE id = $1`, [id]);
    await client.query(`UPDATE "Pass" SET "publishState" = 'awaiting_approval' WHERE id = $1`, [passId]);
    await client.query("COMMIT");
    return reading;
  });
  expect(during).toMatchObject({ action: null, latest: { status: "sending" } });
  expect(await state()).toMatchObject({ action: "publish", latest: { status: "outdated" } });
});
