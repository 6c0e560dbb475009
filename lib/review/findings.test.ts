import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FINDING_SIDE, OBJECTION_SIDE, disputeKey } from "./disagreement";
import { findTwins, planMerges, sameDefect } from "./duplicates";
import type { Ledger } from "./finding";
import { deriveFindings } from "./findings";
import { LEVELS } from "./levels";
import {
  PERSON,
  SEEDED,
  arbitraryFilings,
  arbitraryLedger,
  filing,
  ledger,
  opinion,
  shuffled,
} from "./testing/ledgers";
import { computeVerdict, isAtLeast } from "./verdict";

function withTwinsMerged(said: Ledger): Ledger {
  const into = new Map(planMerges(said.filings, findTwins(said.filings)).map((merge) => [merge.filingId, merge.into]));
  return { ...said, filings: said.filings.map((each) => ({ ...each, mergedInto: into.get(each.id) ?? null })) };
}

function judge(said: Ledger) {
  const derived = deriveFindings(said, "balanced");
  return { ...derived, verdict: computeVerdict({ ...derived, axes: [], reviewerConfidences: [], nothingRead: false }) };
}

describe("for any ledger", () => {
  test("the order of filings and opinions changes nothing but which id a merged finding keeps", () => {
    const essence = (said: Ledger) => {
      const { findings, disagreements, verdict } = judge(withTwinsMerged(said));
      return {
        verdict: { ...verdict, reasons: verdict.reasons.map(({ text }) => text).sort() },
        findings: findings
          .map((each) =>
            JSON.stringify([each.filings.map(({ id }) => id), each.title, each.priority, each.status, each.bucket]),
          )
          .sort(),
        clashes: disagreements
          .map(({ type, sides }) => [type, ...sides.map(({ id, author }) => id + author.id)].join())
          .sort(),
      };
    };
    const reordered = arbitraryLedger.chain((said) =>
      fc.tuple(fc.constant(said), shuffled(said.filings), shuffled(said.opinions)),
    );
    fc.assert(
      fc.property(reordered, ([said, filings, opinions]) => {
        expect(essence(ledger(filings, opinions))).toEqual(essence(said));
      }),
      SEEDED,
    );
  });

  test("nobody promotes their own finding, by confirming it or by filing it again", () => {
    fc.assert(
      fc.property(arbitraryFilings, fc.constantFrom(...LEVELS), (filings, level) => {
        const own = filings.map((each) =>
          filing(each.id, "engineer", { ...each, author: filing("", "engineer").author }),
        );
        const said = withTwinsMerged(
          ledger(
            own,
            own.map(({ id }) => opinion(id, "engineer", "confirm")),
          ),
        );
        expect(deriveFindings(said, level).findings.filter(({ status }) => status !== "open")).toEqual([]);
      }),
      SEEDED,
    );
  });

  test("a finding is consensus-ready exactly when a second author stands behind it", () => {
    fc.assert(
      fc.property(arbitraryLedger, (said) => {
        for (const { filings, status } of judge(withTwinsMerged(said)).findings) {
          const confirming = said.opinions.filter(
            ({ filingId, stance }) => stance === "confirm" && filings.some(({ id }) => id === filingId),
          );
          const backers = new Set([...filings, ...confirming].map(({ author }) => author.id));
          expect(status === "consensus-ready").toBe(backers.size > 1);
        }
      }),
      SEEDED,
    );
  });

  test("merging loses no filing, hides no disagreement and never softens the verdict", () => {
    const clashKeys = (said: Ledger) =>
      judge(said)
        .disagreements.filter(({ type }) => type === "rating")
        .map(({ key }) => key);
    fc.assert(
      fc.property(arbitraryFilings, (filings) => {
        const merged = withTwinsMerged(ledger(filings));
        expect(judge(merged).findings.flatMap((each) => each.filings)).toHaveLength(filings.length);
        expect(clashKeys(merged)).toEqual(clashKeys(ledger(filings)));
        expect(judge(merged).verdict.outcome).toBe(judge(ledger(filings)).verdict.outcome);
      }),
      SEEDED,
    );
  });

  test("objections alone never turn a serious finding into Ship", () => {
    fc.assert(
      fc.property(arbitraryLedger, (said) => {
        const serious = said.filings.some(({ priority }) => priority === "P0" || priority === "P1");
        expect(isAtLeast(judge(withTwinsMerged(said)).verdict.outcome, "hold")).toBe(serious);
      }),
      SEEDED,
    );
  });
});

describe("duplicates", () => {
  test("two defects on one line stay two, and one defect in two files stays two", () => {
    const first = filing("a", "qa", { title: "Missing null check on the user" });
    expect(sameDefect(first, filing("b", "engineer", { title: "missing null check on the user." }))).toBe(true);
    expect(sameDefect(first, filing("b", "engineer", { title: "SQL injection through the name" }))).toBe(false);
    expect(sameDefect(first, { ...first, path: "b.ts" })).toBe(false);
  });

  test("a merged finding takes the strictest opinion whole, not the worst of each field", () => {
    const unsure = filing("a", "qa", { priority: "P0", confidence: 0.5 });
    const { verdict } = judge(
      ledger([unsure, filing("b", "engineer", { priority: "P1", confidence: 1, mergedInto: "a" })]),
    );
    expect(verdict).toMatchObject({ outcome: "hold", confidence: 0.5, counts: { P0: 1, P1: 0 } });
  });
});

describe("disagreements", () => {
  const strict = filing("a", "qa", { priority: "P0" });
  const mild = filing("b", "architect", { priority: "P3" });

  test.each([
    ["two steps apart", { priority: "P2" }, 1],
    ["one step apart", { priority: "P1" }, 0],
    ["bug against suggestion", { priority: "P0", kind: "suggestion" }, 1],
    ["other lines", { lines: { side: "head", start: 2, end: 3 } }, 0],
    ["the other side of the diff", { lines: { side: "base", start: 1, end: 1 } }, 0],
    ["the same author", { author: strict.author }, 0],
    ["a dismissed finding", { state: "dismissed" }, 0],
  ] as const)("%s", (_name, fields, expected) => {
    expect(judge(ledger([strict, { ...mild, ...fields }])).disagreements).toHaveLength(expected);
  });

  test.each([null, "a"])("a ruling replaces the overruled opinion in the verdict (merged into %s)", (mergedInto) => {
    const ruled = (sideId: string | null) =>
      judge(ledger([strict, { ...mild, mergedInto }], [], [{ key: "rating:a:b", sideId, by: PERSON }])).verdict.outcome;
    expect([ruled("b"), ruled("a"), ruled(null)]).toEqual(["ship", "block", "block"]);
  });

  test("a disputed P0 holds and is listed, until a person takes a side", () => {
    const disputed = [opinion("a", "engineer", "dispute")];
    const ruled = (sideId: string | null) =>
      judge(ledger([strict], disputed, [{ key: disputeKey("a"), sideId, by: PERSON }]));
    expect(judge(ledger([strict], disputed))).toMatchObject({
      verdict: { outcome: "hold" },
      disagreements: [{ type: "dispute", ruling: null }],
    });
    expect([FINDING_SIDE, OBJECTION_SIDE, null].map((side) => ruled(side).verdict.outcome)).toEqual([
      "block",
      "ship",
      "hold",
    ]);
  });
});

test("a person's confirmation promotes a finding, and can be taken back", () => {
  const confirmed = [opinion("a", PERSON, "confirm")];
  const statusAfter = (opinions: Ledger["opinions"]) => judge(ledger([filing("a", "qa")], opinions)).findings[0].status;
  expect([statusAfter(confirmed), statusAfter([...confirmed, opinion("a", PERSON, "withdraw")])]).toEqual([
    "consensus-ready",
    "open",
  ]);
});

test.each([
  ["light", "P1", 0.1, false, true],
  ["light", "P2", 1, false, false],
  ["balanced", "P2", 0.7, false, true],
  ["balanced", "P2", 0.69, false, false],
  ["balanced", "P3", 1, false, false],
  ["thorough", "P3", 0.5, false, true],
  ["thorough", "P2", 1, true, false],
  ["balanced", "P1", 1, true, false],
  ["balanced", "P0", 1, true, true],
] as const)(
  "at %s a %s with confidence %s (disputed: %s) is up front: %s",
  (level, priority, confidence, disputed, upFront) => {
    const said = ledger(
      [filing("a", "qa", { priority, confidence })],
      disputed ? [opinion("a", "engineer", "dispute")] : [],
    );
    expect(deriveFindings(said, level).findings[0].upFront).toBe(upFront);
  },
);

describe("a merge and a person's rating", () => {
  const past = { codeChanged: false, foundAgain: "no", check: null } as const;

  test("a lowered finding takes in its like, but not a worse one", () => {
    const lowered = filing("a", "qa", { edit: { priority: "P3" } });
    const filings = [lowered, filing("b", "architect"), filing("c", "engineer", { priority: "P0" })];
    expect(planMerges(filings, [["a", "b", "c"]])).toEqual([{ filingId: "b", into: "a" }]);
  });

  test("a lowered finding whose code has changed takes in nothing", () => {
    const lowered = filing("a", "qa", { edit: { priority: "P3" }, past: { ...past, codeChanged: true } });
    expect(planMerges([lowered, filing("b", "architect")], [["a", "b"]])).toEqual([]);
  });

  test("a raised finding is not merged into one that would lose the edit", () => {
    const raised = filing("b", "architect", { priority: "P2", edit: { priority: "P0" } });
    expect(planMerges([filing("a", "qa", { priority: "P2", past }), raised], [["a", "b"]])).toEqual([]);
  });
});

test("a person's suggestion never comes to replace other lines than it was written for", () => {
  const on = (line: number) => ({
    lines: { side: "head", start: line, end: line } as const,
    originalCode: `line ${line}`,
  });
  const edit = { suggestedCode: "mine", suggestedFor: "line 1" };
  const stricter = filing("b", "qa", { priority: "P0", mergedInto: "a", ...on(2), suggestedCode: "theirs" });
  const shown = (line: number) =>
    deriveFindings(ledger([filing("a", "engineer", { priority: "P1", edit, ...on(line) }), stricter]), "balanced")
      .findings;
  expect(shown(1)).toMatchObject([{ priority: "P0", ...on(1), suggestedCode: "mine" }]);
  expect(shown(3)).toMatchObject([{ ...on(2), suggestedCode: "theirs" }]);
});
