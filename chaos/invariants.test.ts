import fc from "fast-check";
import { expect, test } from "vitest";
import type { Evidence, Sighting } from "./evidence";
import { violationsIn } from "./invariants";
import { FAULT_KINDS, FEWEST_REVIEWS, planReviews, reasonOf, REVIEWERS, titleOf } from "./plan";
import { markdownReport, reportOf } from "./report";

const VERDICTS = {
  findings: { outcome: "hold", incomplete: false },
  clean: { outcome: "ship", incomplete: false },
  doomed: { outcome: "hold", incomplete: true },
};

/** Review 7, as it goes when all is well. */
function sound(story: keyof typeof VERDICTS) {
  const filings = story === "findings" ? REVIEWERS.map((author) => ({ title: titleOf(author, 7), author })) : [];
  const last: Sighting = {
    pass: 1,
    status: "completed",
    problem: null,
    verdict: VERDICTS[story],
    unread: [],
    filings,
    opinions: filings.map(({ title }) => ({ title, author: "qa", reason: reasonOf("qa") })),
    finished: REVIEWERS.slice(story === "doomed" ? 1 : 0),
  };
  const early: Sighting = { ...structuredClone(last), status: "in_progress", verdict: null, finished: [] };
  const review = { event: "COMMENT", body: "## Review: Hold", comments: filings.map(({ title }) => `**${title}**`) };
  const evidence: Evidence = {
    plan: { number: 7, story, role: "qa", turn: 1, moment: "review", readBy: "web", faults: {} },
    awaited: null,
    calls: [
      { turn: "qa 1", recorded: false },
      { turn: "qa 1", recorded: true },
      { turn: "qa 2", recorded: true },
    ],
    sightings: [early, last],
    published: [review],
  };
  return { evidence, early, last, review };
}

type Spoil = (parts: ReturnType<typeof sound>) => unknown;

test.each<[string, string, keyof typeof VERDICTS, Spoil]>([
  ["lost", "waiting for a verdict", "clean", ({ evidence }) => (evidence.awaited = "a verdict")],
  ["lost", "ended as failed", "clean", ({ early }) => (early.status = "failed")],
  ["lost", "is not on GitHub", "clean", ({ evidence }) => (evidence.published = [])],
  ["lost", "has 2 passes", "clean", ({ last }) => (last.pass = 2)],
  ["lost", "ended incomplete", "clean", ({ last }) => (last.verdict = VERDICTS.doomed)],
  ["lost", "its verdict is hold", "clean", ({ last }) => (last.verdict = VERDICTS.findings)],
  ["lost", "is not shown", "findings", ({ last }) => last.filings.pop()],
  ["lost", '7" is not on GitHub', "findings", ({ review }) => review.comments.pop()],
  ["duplicated", "shown twice", "findings", ({ early }) => early.filings.push(early.filings[0]!)],
  ["duplicated", "as engineer's", "findings", ({ early }) => (early.filings[0]!.author = "engineer")],
  ["duplicated", "change 8", "findings", ({ early }) => (early.filings[0]!.title = titleOf("qa", 8))],
  ["duplicated", "qa confirms", "findings", ({ last }) => last.opinions.push(last.opinions[0]!)],
  ["duplicated", "as architect's", "findings", ({ last }) => (last.opinions[0]!.author = "architect")],
  ["duplicated", "two comments", "findings", ({ review }) => review.comments.push(review.comments[0]!)],
  ["duplicated", "none of its findings", "findings", ({ review }) => review.comments.push(titleOf("qa", 8))],
  ["repeated", '"qa 2"', "clean", ({ evidence }) => evidence.calls.push({ turn: "qa 2", recorded: false })],
  ["repeated", '"qa 1"', "clean", ({ evidence }) => (evidence.calls[0]!.recorded = true)],
  ["twice", "2 reviews", "clean", ({ evidence, review }) => evidence.published.push(review)],
  ["Ship", "as Ship while qa, architect", "clean", ({ early }) => (early.verdict = VERDICTS.clean)],
  ["Ship", "as Ship while qa had", "doomed", ({ last }) => (last.verdict = { outcome: "ship", incomplete: true })],
  ["Ship", "as complete", "doomed", ({ last }) => (last.verdict = VERDICTS.findings)],
  ["Ship", "published as Ship", "doomed", ({ review }) => (review.event = "APPROVE")],
  ["Ship", "published as Ship", "doomed", ({ review }) => (review.body = "## Review: Ship")],
])("the checker of %s finds: %s", (invariant, cause, story, spoil) => {
  const parts = sound(story);
  expect(violationsIn(parts.evidence)).toEqual([]);
  spoil(parts);
  expect(violationsIn(parts.evidence)).toEqual([
    { review: 7, invariant: expect.stringContaining(invariant), cause: expect.stringContaining(cause) },
  ]);
});

test("a run does not pass if a kind of fault never struck, or the web server died by itself", () => {
  const strikes = FAULT_KINDS.map((kind) => ({ kind, inFlight: 3 }));
  const run = { seed: 5, evidence: [sound("clean").evidence], strikes, webRestarts: 1 };
  expect(reportOf(run).violations).toEqual([]);

  const report = reportOf({ ...run, strikes: strikes.slice(0, -1), webRestarts: 2 });
  expect(report.violations.map(({ cause }) => cause)).toEqual(['"git fetch cut" never did.', "Deaths of its own: 1."]);
  expect(markdownReport(report)).toMatch(/^Seed 5,[^]*struck: VIOLATED\n {2}- "git fetch cut"/);
});

test("a seed fixes the plan, which has every kind of fault", () => {
  const sizes = fc.oneof(fc.constant(FEWEST_REVIEWS), fc.integer({ min: FEWEST_REVIEWS, max: 80 }));
  const property = fc.property(fc.nat(), sizes, (seed, count) => {
    const plan = planReviews(seed, count);
    expect(new Set(plan.flatMap(({ faults }) => Object.values(faults)))).toEqual(new Set(FAULT_KINDS));
    expect(planReviews(seed, count)).toEqual(plan);
    expect(planReviews(seed + 1, count)).not.toEqual(plan);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
