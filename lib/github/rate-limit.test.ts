import { expect, test } from "vitest";
import { startShop } from "@/lib/sample/github/testing/shop";
import { createGitHub } from "./create-github";
import { paceFor } from "./rate-limit";

const MINUTE = 60_000;
const pace = (remaining: number, minutesLeft: number, limit = 5_000) =>
  paceFor({ resource: "core", limit, remaining, resetMs: minutesLeft * MINUTE }, 0);

test("polling waits only once spending is ahead of the hour, and stops at the reserve", () => {
  expect(paceFor(null, 0)).toEqual({ mayPoll: true, waitMs: 0 });
  expect(pace(3_750, 60)).toEqual({ mayPoll: true, waitMs: 0 });
  expect(pace(2_500, 30)).toEqual({ mayPoll: true, waitMs: 0 });
  expect(pace(2_500, 40)).toEqual({ mayPoll: true, waitMs: 10 * MINUTE });
  expect(pace(1_250, 40)).toEqual({ mayPoll: false, waitMs: 40 * MINUTE });
  expect(pace(30, 40, 60).mayPoll).toBe(false);
  expect(pace(0, 0)).toEqual({ mayPoll: true, waitMs: 0 });
});

test("the limit is heard from a 304 and a refusal too, and an App has one for each owner", async () => {
  const { standIn, repo } = await startShop();
  const credentials = await standIn.addApp({ slug: "helper" });
  const connect = () => createGitHub({ apiUrl: standIn.apiUrl, credentials });
  const [gitHub, otherProcess] = [connect(), connect()];
  const remaining = (owner: string) => gitHub.rateLimit({ owner, name: "other" }, "core")?.remaining;
  standIn.limitRate(3);

  const listing = await gitHub.listOpenPulls(repo.ref, null);
  await otherProcess.getRepository(repo.ref);
  expect(await gitHub.listOpenPulls(repo.ref, listing?.etag ?? null)).toBeNull();
  expect([remaining("ACME"), remaining("another-owner")]).toEqual([1, undefined]);

  await otherProcess.getRepository(repo.ref);
  await expect(gitHub.getRepository(repo.ref)).rejects.toMatchObject({ fault: "rate_limited" });
  expect(remaining("acme")).toBe(0);
});
