import { expect, test } from "vitest";
import { admits, admitsName, fires, PULL_EVENTS, touches, triggerRuleSchema, type PullFacts } from "./trigger";

const since = new Date("2026-03-01T10:00:00.500Z");
const pull: PullFacts = {
  state: "open",
  draft: false,
  headSha: "a",
  baseRef: "release/2",
  author: "renovate[bot]",
  labels: [],
  createdAt: new Date("2026-03-01T10:00:00Z"),
};
const rule = (fields: object) => triggerRuleSchema.parse({ event: "opened", ...fields });

test.each<[Partial<PullFacts> | null, Partial<PullFacts>, string[]]>([
  [null, {}, ["opened", "ready"]],
  [null, { draft: true }, ["opened"]],
  [null, { createdAt: new Date("2026-02-01") }, []],
  [{}, {}, []],
  [{ draft: true }, {}, ["ready"]],
  [{}, { headSha: "b" }, ["pushed"]],
  [{}, { labels: ["Review"] }, ["labelled"]],
  [{ labels: ["review"] }, { labels: ["review", "other"] }, []],
  [{}, { state: "merged", headSha: "b" }, ["merged"]],
  [{}, { state: "closed" }, []],
])("from %j to %j is %j", (before, after, events) => {
  const fired = PULL_EVENTS.filter((event) =>
    fires(rule({ event, labels: ["review"] }), since, before ? { ...pull, ...before } : undefined, {
      ...pull,
      ...after,
    }),
  );
  expect(fired).toEqual(events);
});

test.each([
  [{}, true],
  [{ repositories: ["ACME/*"], baseBranches: ["main", "release/*"] }, true],
  [{ repositories: ["acme/sho"] }, false],
  [{ authors: ["!renovate[bot]"] }, false],
  [{ authors: ["!someone"] }, true],
  [{ draft: "only" }, false],
])("the filter %j admits: %s", (filter, admitted) => {
  expect(admits(rule(filter), "acme/shop", pull)).toBe(admitted);
});

test("paths that only exclude let every other file through", () => {
  const onCode = rule({ paths: ["!docs/**"] });
  expect([touches(onCode, ["docs/a.md"]), touches(onCode, ["docs/a.md", "a.js"])]).toEqual([false, true]);
});

test.each([
  ["Release/*", "release/1", true],
  ["*[bot]", "renovate[bot]", true],
  ["a*a", "a", false],
  ["a**b*c", "abbc", true],
  [`${"*a".repeat(30)}b`, "a".repeat(200), false],
])("the name pattern %s admits %s: %s", (pattern, name, expected) => {
  expect(admitsName([pattern], name)).toBe(expected);
});
