import fc from "fast-check";
import { expect, test } from "vitest";
import { type AxisResult } from "./axes/axis";
import type { Ledger } from "./finding";
import { deriveFindings } from "./findings";
import { SEEDED, arbitraryLedger, filing, ledger } from "./testing/ledgers";
import { computeVerdict, isAtLeast } from "./verdict";

function verdictOf(said: Ledger, axes: AxisResult[] = [], reviewerConfidences: number[] = []) {
  return computeVerdict({ ...deriveFindings(said, "balanced"), axes, reviewerConfidences, nothingRead: false });
}

const arbitraryAxis = fc.record<AxisResult>({
  axis: fc.constantFrom("coverage", "secrets", "visual"),
  result: fc.constantFrom("pass", "warn", "fail", "partial", "unavailable", "not_applicable"),
  gated: fc.boolean(),
  detail: fc.constant("Why."),
});

test("an axis never softens a verdict, and a gated one that fails or lacks evidence forces it", () => {
  fc.assert(
    fc.property(arbitraryLedger, fc.array(arbitraryAxis, { maxLength: 3 }), arbitraryAxis, (said, axes, added) => {
      const [before, after] = [verdictOf(said, axes), verdictOf(said, [...axes, added])];
      expect(isAtLeast(after.outcome, before.outcome)).toBe(true);
      if (!added.gated) expect(after.outcome).toBe(before.outcome);
      else if (added.result === "fail") expect(after.outcome).toBe("block");
      else if (["partial", "unavailable"].includes(added.result))
        expect([after.incomplete, after.outcome === "ship"]).toEqual([true, false]);
    }),
    SEEDED,
  );
});

test("every verdict but Ship has a reason, and each reason names a finding or an axis", () => {
  fc.assert(
    fc.property(arbitraryLedger, fc.array(arbitraryAxis, { maxLength: 3 }), (said, axes) => {
      const { outcome, reasons } = verdictOf(said, axes);
      expect(outcome === "ship" || reasons.length > 0).toBe(true);
      expect(reasons.filter(({ findingId, axis }) => !findingId && !axis)).toEqual([]);
    }),
    SEEDED,
  );
});

test.each([
  [{ priority: "P0", confidence: 0.7 }, "block"],
  [{ priority: "P0", confidence: 0.69 }, "hold"],
  [{ priority: "P0", kind: "question" }, "hold"],
  [{ priority: "P0", kind: "ticket" }, "hold"],
  [{ priority: "P1", confidence: 0 }, "hold"],
  [{ priority: "P2" }, "ship"],
  [{ priority: "P0", state: "dismissed" }, "ship"],
  [{ priority: "P0", state: "resolved" }, "ship"],
  [{ priority: "P0", state: "resolved", unreviewedFixSha: "newer" }, "hold"],
  [{ priority: "P2", state: "resolved", unreviewedFixSha: "newer" }, "ship"],
  [{ priority: "P0", edit: { priority: "P2" } }, "ship"],
] as const)("%o gives %s", (fields, outcome) => {
  expect(verdictOf(ledger([filing("a", "qa", fields)])).outcome).toBe(outcome);
});

test("confidence is that of the deciding findings, else the reviewers' mean, else none", () => {
  const findings = [filing("a", "qa", { priority: "P0", confidence: 0.8 }), filing("b", "qa", { confidence: 1 })];
  expect(verdictOf(ledger(findings), [], [0.1]).confidence).toBe(0.8);
  expect(verdictOf(ledger([]), [], [0.6, 0.9]).confidence).toBe(0.75);
  expect(verdictOf(ledger([])).confidence).toBeNull();
});
