import fc from "fast-check";
import { expect, test } from "vitest";
import { assignChecks, needsCheck } from "./assign-checks";
import { OFFER_SIDE } from "./disagreement";
import { isLive, type Filing, type Ledger } from "./finding";
import { deriveFindings } from "./findings";
import { LEVELS } from "./levels";
import { MOST_UP_FRONT, ranksOf } from "./ranking";
import { PERSON, SEEDED, arbitraryLedger, filing, ledger, opinion } from "./testing/ledgers";
import { applyTriage } from "./triage";
import { computeVerdict } from "./verdict";

const ranked = (position: number, chosen = true) => ({ leadRank: { position, chosen } });
const apart = (id: string, author: string, fields: Partial<Filing> = {}) => filing(id, author, { path: id, ...fields });
const findingsOf = (facts: Ledger) => deriveFindings(facts, "balanced").findings;
const shown = (facts: Ledger) => findingsOf(facts).map(({ id, upFront }) => (upFront ? id.toUpperCase() : id));

const arbitraryRanks = fc.array(
  fc.option(fc.record({ position: fc.nat(9), chosen: fc.boolean() }), { nil: undefined }),
  {
    minLength: 8,
  },
);

test("whatever the lead says, the limits hold, nothing is dropped and the verdict stays", () => {
  fc.assert(
    fc.property(arbitraryLedger, arbitraryRanks, fc.constantFrom(...LEVELS), (facts, ranks, level) => {
      const filings = facts.filings.map((each, index) => ({ ...each, leadRank: ranks[index] }));
      const [before, after] = [facts, { ...facts, filings }].map((each) => deriveFindings(each, level).findings);
      const others = after.filter(({ priority, upFront }) => upFront && priority !== "P0");
      expect(others.length).toBeLessThanOrEqual(MOST_UP_FRONT[level]);
      expect(others.filter(({ kind }) => kind === "ticket")).toEqual([]);
      expect(after.filter(({ priority, upFront }) => priority === "P0" && !upFront)).toEqual([]);
      expect(after.map(({ upFront }) => upFront)).toEqual(
        after
          .map(({ upFront }) => upFront)
          .sort()
          .reverse(),
      );
      const [plain, led] = [before, after].map((findings) => {
        const verdict = computeVerdict({ findings, axes: [], reviewerConfidences: [], nothingRead: false });
        return { ...verdict, reasons: new Set(verdict.reasons) };
      });
      expect(led).toEqual(plain);
    }),
    SEEDED,
  );
});

test("the lead's order holds, a small certain mistake may lead, and a P1 may stand further down", () => {
  const facts = ledger([
    apart("hold", "qa", ranked(2, false)),
    apart("edge", "qa", { priority: "P2", ...ranked(1) }),
    apart("typo", "engineer", { priority: "P3", ...ranked(0) }),
    apart("later", "qa"),
  ]);
  expect(shown(facts)).toEqual(["LATER", "TYPO", "EDGE", "hold"]);
  expect(shown({ ...facts, opinions: [opinion("typo", "qa", "dispute")] })).toEqual(["LATER", "EDGE", "typo", "hold"]);
  const raised = applyTriage(facts, { type: "edit", findingId: "hold", edit: { priority: "P0" } }, PERSON);
  expect(shown(raised)[0]).toBe("HOLD");
});

test("dismissing a finding moves no other, and the live ones count from 1", () => {
  const facts = ledger([..."abcdefgh"].map((id, position) => apart(id, "qa", ranked(position))));
  const after = applyTriage(facts, { type: "dismiss", findingId: "a" }, PERSON);
  expect([shown(facts).join(""), shown(after).join("")]).toEqual(["ABCDEFgh", "ABCDEFGh"]);
  expect([...ranksOf(findingsOf(after))].slice(0, 2)).toEqual([
    ["b", 1],
    ["c", 2],
  ]);
});

test("the cross-check is spent on what one reviewer filed and on what decides the verdict, in few conversations", () => {
  const findings = findingsOf(
    ledger([
      apart("solo", "qa", { priority: "P2" }),
      apart("typo", "engineer", { priority: "P3", ...ranked(0) }),
      apart("nit", "engineer", { priority: "P3", ...ranked(1, false) }),
      apart("both", "qa", { priority: "P2" }),
      apart("both2", "engineer", { priority: "P2", mergedInto: "both" }),
      apart("hold", "qa"),
      apart("hold2", "engineer", { mergedInto: "hold" }),
    ]),
  );
  expect(assignChecks(findings.filter(needsCheck), ["qa", "architect", "engineer"])).toEqual([
    { checker: "architect", findingIds: ["hold", "typo", "solo"] },
  ]);
});

test.each([
  ["P1", "P2", null],
  ["P1", "P3", "P3"],
  ["P2", "P0", "P0"],
] as const)(
  "a checker who rates a %s as %s changes nothing unless a person sides with it",
  (filed, priority, taken) => {
    const facts = ledger(
      [filing("a", "qa", { priority: filed })],
      [{ ...opinion("a", "engineer", "confirm"), priority }],
    );
    const { findings, disagreements } = deriveFindings(facts, "balanced");
    expect(findings).toMatchObject([{ priority: filed, confirmations: [{ priority }] }]);
    const settled = disagreements.flatMap(({ key }) =>
      findingsOf(applyTriage(facts, { type: "rule", key, sideId: OFFER_SIDE }, PERSON)).filter(isLive),
    );
    expect(settled.map((finding) => finding.priority)).toEqual(taken ? [taken] : []);
  },
);
