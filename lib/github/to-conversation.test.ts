import { expect, test } from "vitest";
import { toTimeline } from "./to-conversation";

test("a review stands between its commit and the next, when all three share a second", () => {
  const date = "2026-01-01T00:00:00Z";
  const commit = (sha: string) =>
    ({ event: "committed", sha, message: sha, author: { name: "author" }, committer: { date } }) as const;
  const review = { id: 1, author: "colleague", body: "Not yet.", htmlUrl: "", state: "COMMENTED" } as const;

  const timeline = toTimeline(
    [commit("first"), commit("second")],
    [{ ...review, submitted_at: date, commit_id: "first" }],
    [],
    (login) => ({ login, canWrite: null }),
  );

  expect(timeline.map(({ id }) => id)).toEqual(["first", "1", "second"]);
});
