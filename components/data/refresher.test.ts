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
  const { refresh } = createRefresher(client, vi.fn());
  for (let change = 0; change < 5; change++) refresh();
  expect(live).toHaveBeenCalledTimes(1);
  await intervals(10);
  expect(live).toHaveBeenCalledTimes(2);
  expect(fixed).not.toHaveBeenCalled();
});

test("the progress of a review fetches only what shows it", () => {
  const client = new QueryClient();
  const [review, viewer] = [watch(client, "getReview"), watch(client, "getViewer")];
  createRefresher(client, vi.fn()).refresh({ sort: "progress" });
  expect([review.mock.calls.length, viewer.mock.calls.length]).toEqual([1, 0]);
});

test("a slow query finishes, is then fetched again, and holds up no other", async () => {
  const client = new QueryClient();
  const [slow, quick] = [watch(client, "slow", { takes: 5 }), watch(client, "quick")];
  const { refresh } = createRefresher(client, vi.fn());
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
  createRefresher(client, vi.fn()).refresh();
  await intervals(3);
  expect(query).not.toHaveBeenCalled();
  await intervals(3);
  expect(query).toHaveBeenCalledTimes(1);
});

/** A page that holds the review of pull request `a`, whose pass has the finding `f`. */
function openReview() {
  const client = new QueryClient();
  const address = { number: 1 };
  const ledgerWith = (state: string) => ({ filings: [{ id: "f", state }], opinions: [], rulings: [], decisions: [] });
  const review = (state: string) => ({ pass: { id: "pass" }, ledger: ledgerWith(state) });
  const queryKey = ["getReview", address];
  const getReview = vi.fn(() => after(1).then(() => review("whole")));
  const getFindings = vi.fn().mockImplementation(() => after(1).then(() => ledgerWith("dismissed")));
  client.setQueryData(["getPull", address], { id: "a", pass: { id: "pass" } });
  const options = { queryKey, queryFn: getReview, initialData: review("open"), staleTime: Infinity };
  new QueryObserver(client, options).subscribe(() => {});
  return {
    ...createRefresher(client, getFindings),
    getReview,
    getFindings,
    show: (state: string) => client.setQueryData(queryKey, review(state)),
    state: () => client.getQueryData<ReturnType<typeof review>>(queryKey)?.ledger.filings[0]?.state,
  };
}
const TRIAGE = { sort: "triage" as const, pullRequestId: "a", findings: { passId: "pass", findingIds: ["f"] } };

test("a change to another pull request fetches nothing, and triage only its findings", async () => {
  const page = openReview();
  page.refresh({ sort: "anything", pullRequestId: "b" });
  page.refresh(TRIAGE);
  await intervals(5);
  expect([page.state(), page.getFindings.mock.calls.length]).toEqual(["dismissed", 1]);
  expect(page.getReview).not.toHaveBeenCalled();
});

test("findings that a later step has overtaken are not shown, and are fetched again", async () => {
  const page = openReview();
  page.refresh(TRIAGE);
  page.show("resolved");
  await intervals(1.1);
  expect([page.state(), page.getFindings.mock.calls.length]).toEqual(["resolved", 2]);
});

test("the whole review is fetched when its findings cannot be, or when a fetch of it was put off", async () => {
  const [failing, putOff] = [openReview(), openReview()];
  failing.getFindings.mockRejectedValue(new Error("No answer."));
  failing.refresh(TRIAGE);
  putOff.refresh();
  await putOff.postpone();
  putOff.refresh(TRIAGE);
  await intervals(5);
  expect([failing.state(), putOff.state()]).toEqual(["whole", "whole"]);
});
