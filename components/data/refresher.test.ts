import { MutationObserver, QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createRefresher, REFRESH_INTERVAL_MS } from "./refresher";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const intervals = (count: number) => vi.advanceTimersByTimeAsync(count * REFRESH_INTERVAL_MS);
const after = (count: number) => new Promise((resolve) => setTimeout(resolve, count * REFRESH_INTERVAL_MS, "done"));

function watch(client: QueryClient, name: string, { takes = 0, live = true } = {}) {
  const queryFn = vi.fn(() => after(takes));
  new QueryObserver(client, {
    queryKey: [name],
    queryFn,
    initialData: "",
    staleTime: Infinity,
    meta: { live },
  }).subscribe(() => {});
  return queryFn;
}

test("a burst of changes fetches at once and once more, and leaves queries that are not live", async () => {
  const client = new QueryClient();
  const [live, fixed] = [watch(client, "live"), watch(client, "fixed", { live: false })];
  const { refresh } = createRefresher(client);
  for (let change = 0; change < 5; change++) refresh();
  expect(live).toHaveBeenCalledTimes(1);
  await intervals(10);
  expect(live).toHaveBeenCalledTimes(2);
  expect(fixed).not.toHaveBeenCalled();
});

test("the progress of a review fetches only what shows it", () => {
  const client = new QueryClient();
  const [review, viewer] = [watch(client, "getReview"), watch(client, "getViewer")];
  createRefresher(client).refresh("progress");
  expect([review.mock.calls.length, viewer.mock.calls.length]).toEqual([1, 0]);
});

test("a slow query finishes, is then fetched again, and holds up no other", async () => {
  const client = new QueryClient();
  const [slow, quick] = [watch(client, "slow", { takes: 5 }), watch(client, "quick")];
  const { refresh } = createRefresher(client);
  refresh();
  await intervals(2);
  refresh();
  await intervals(2);
  expect([slow.mock.calls.length, quick.mock.calls.length]).toEqual([1, 2]);
  await intervals(20);
  expect([slow.mock.calls.length, quick.mock.calls.length]).toEqual([2, 2]);
});

test("nothing is fetched until an optimistic update has settled", async () => {
  const client = new QueryClient();
  const query = watch(client, "findings");
  void new MutationObserver(client, { mutationFn: () => after(4), meta: { optimistic: true } }).mutate();
  createRefresher(client).refresh();
  await intervals(3);
  expect(query).not.toHaveBeenCalled();
  await intervals(3);
  expect(query).toHaveBeenCalledTimes(1);
});
