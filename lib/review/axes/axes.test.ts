import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveFindings } from "@/lib/review/findings";
import { axisJson } from "@/lib/review/report/axes-json";
import { filing, ledger, SEEDED } from "@/lib/review/testing/ledgers";
import { computeVerdict } from "@/lib/review/verdict";
import { assessAxes, type AxisFacts } from "./assess-axes";
import { GATES } from "./axis";
import type { CheckReport } from "./check-report";

const READ = {
  axis: { axis: "coverage", result: "pass", gated: true, detail: "1 file read." },
  nothingRead: false,
  specialists: [],
} satisfies AxisFacts["coverage"];
const breaking = (id: string) =>
  ({ kind: "contract", id, path: "api.yml", location: "GET /a", description: "Removed.", breaking: true }) as const;
const decided = (id: string, outcome: "approved" | "rejected" | "waived") => ({
  id,
  outcome,
  reason: "Known",
  by: "Owner",
});

function judge(facts: Partial<AxisFacts>) {
  const findings = facts.findings ?? [];
  const axes = assessAxes({ gates: [], changeId: "c", reports: [], coverage: READ, findings, decisions: [], ...facts });
  const verdict = computeVerdict({ findings, axes, reviewerConfidences: [], nothingRead: false });
  return { axes, verdict, of: (name: string) => axes.find(({ axis }) => axis === name)! };
}

test.each([
  ["nothing to check", { examined: 0 }, [], "not_applicable", "ship"],
  ["a compatible change", { items: [{ ...breaking("a"), breaking: false }] }, [], "pass", "ship"],
  ["an undecided break", { items: [breaking("a"), breaking("b")] }, [decided("a", "approved")], "fail", "block"],
  ["a rejected break", { items: [breaking("a")] }, [decided("a", "rejected")], "fail", "block"],
  ["approved breaks", { items: [breaking("a")] }, [decided("a", "approved")], "warn", "ship"],
  [
    "an unreadable spec",
    { items: [breaking("a")], gaps: [{ id: "g", text: "Broken." }] },
    [decided("a", "approved")],
    "unavailable",
    "hold",
  ],
  ["a waived spec", { gaps: [{ id: "g", text: "Broken." }] }, [decided("g", "waived")], "warn", "ship"],
  [
    "a waiver of another gap",
    { gaps: [{ id: "g", text: "Broken." }] },
    [decided("old", "waived")],
    "unavailable",
    "hold",
  ],
])("api_contract with %s", (_name, report, decisions, result, outcome) => {
  const reports = [{ axis: "api_contract", examined: 1, items: [], gaps: [], ...report } as CheckReport];
  const { of, verdict } = judge({ gates: ["api_contract"], reports, decisions });
  expect([of("api_contract").result, verdict.outcome]).toEqual([result, outcome]);
  expect(judge({ reports, decisions }).verdict.outcome).toBe("ship");
});

test("a gate with no report holds until it is waived, and the verdict then gives the reason", () => {
  const { of, verdict } = judge({ gates: ["visual"] });
  expect(verdict).toMatchObject({ outcome: "hold", incomplete: true });
  const waived = judge({ gates: ["visual"], decisions: [decided(of("visual").entries![0]!.id, "waived")] }).verdict;
  expect(waived).toMatchObject({ outcome: "ship", incomplete: false });
  expect(waived.reasons.at(-1)?.text).toBe("visual: Not checked in full, and waived by Owner: Known.");
});

test("a category follows its live findings, and does not pass on code that nobody read", () => {
  const { findings } = deriveFindings(
    ledger([
      filing("a", "qa", { priority: "P0", confidence: 0.1, category: "security" }),
      filing("b", "qa", { priority: "P1", category: "correctness" }),
      filing("c", "qa", { priority: "P0", category: "performance", state: "dismissed" }),
    ]),
    "balanced",
  );
  const { of, verdict } = judge({ findings, gates: ["security"] });
  expect(["security", "correctness", "performance"].map((name) => of(name).result)).toEqual(["fail", "warn", "pass"]);
  expect([verdict.outcome, judge({ findings }).verdict.outcome]).toEqual(["block", "hold"]);
  const unread = { axis: { ...READ.axis, result: "unavailable" as const }, nothingRead: true, specialists: [] };
  expect(judge({ coverage: unread }).of("security").result).toBe("unavailable");
});

test("a category whose specialist did not read the change says only that nothing was filed, and gates as before", () => {
  const { of, verdict } = judge({ gates: ["security"], coverage: { ...READ, specialists: ["performance"] } });
  expect([of("security").shownAs, of("performance").shownAs, of("correctness").shownAs]).toEqual([
    "Nothing filed",
    undefined,
    undefined,
  ]);
  expect([axisJson(of("security")).result, verdict.outcome]).toEqual(["pass", "ship"]);
});

test("every gate but coverage can be cleared by deciding what it lists", () => {
  const report = fc.record({
    axis: fc.constantFrom("api_contract", "visual", "secrets", "test_gap"),
    examined: fc.nat(2),
    items: fc.subarray([breaking("a"), breaking("b")]),
    gaps: fc.subarray([{ id: "g", text: "Broken." }]),
  });
  fc.assert(
    fc.property(fc.subarray([...GATES]), fc.array(report, { maxLength: 4 }), (gates, reports) => {
      const entries = judge({ gates, reports }).axes.flatMap((axis) => axis.entries ?? []);
      const decisions = entries.map(({ id, isGap }) => decided(id, isGap ? "waived" : "approved"));
      expect(judge({ gates, reports, decisions }).verdict).toMatchObject({ outcome: "ship", incomplete: false });
    }),
    SEEDED,
  );
});
