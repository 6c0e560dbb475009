import { expect, test, vi } from "vitest";
import { announce } from "./announce";
import { ChangeFeed } from "./change-feed";
import { db } from "./client";
import { databaseUrl } from "./url";

const patiently = { timeout: 20_000 };

test("subscribers hear of their own workspace only, and again after the connection was lost", async () => {
  const [mine, theirs] = [vi.fn(), vi.fn()];
  const feed = new ChangeFeed(databaseUrl());
  feed.subscribe("mine", mine);
  feed.subscribe("theirs", theirs);
  const heard = () => [mine.mock.calls.length, theirs.mock.calls.length];
  await expect.poll(heard, patiently).toEqual([1, 1]);

  await announce(db(), "mine");
  await expect.poll(heard, patiently).toEqual([2, 1]);

  await db().$executeRaw`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`;
  await expect.poll(heard, patiently).toEqual([3, 2]);

  await announce(db(), "theirs");
  await expect.poll(heard, patiently).toEqual([3, 3]);
});
