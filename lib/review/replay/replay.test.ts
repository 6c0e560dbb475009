import fc from "fast-check";
import { expect, test } from "vitest";
import { readCase } from "./case";
import { riskOf } from "./patch";
import { judgeProof, outcomeOf, type TestRun } from "./proof";
import { objectionTo, REPLAY_STATUSES } from "./result";

const CASE = { id: "a", intent: "b", expected_outcome: "c", source_trace_refs: ["trace:d"] };

test.each([
  [{ ...CASE, status: "closed" }, "status is not among them"],
  [{ ...CASE, intent: undefined }, "intent must be given"],
  [{ ...CASE, source_trace_refs: [] }, "at least one trace"],
  [{ ...CASE, source_trace_refs: ["../d"] }, "reads trace:ID"],
  [[CASE], "is a JSON object"],
])("the case %j is malformed", (value, problem) => {
  expect(readCase(value).problem).toContain(problem);
});

test.each([
  ["AssertionError: total was -1", "failed"],
  ["SyntaxError: Unexpected token in JSON\ntotal was -1", "failed"],
  ["TypeError: total is not a function", "failed_otherwise"],
  ["SyntaxError: Unexpected end of input\ntotal was -1", "broken"],
  ["Error [ERR_MODULE_NOT_FOUND]\ntotal was -1", "broken"],
  ["ModuleNotFoundError: No module named 'shop'\ntotal was -1", "broken"],
])("a failure that prints %j is %s", (output, outcome) => {
  expect(outcomeOf({ exitCode: 1, output }, { path: "", content: "", command: "", failureText: "total was -1" })).toBe(
    outcome,
  );
});

test("reproduced takes the stated failure at the head, and a pass elsewhere", () => {
  const outcome = fc.constantFrom<TestRun["outcome"]>("passed", "failed", "failed_otherwise", "broken");
  fc.assert(
    fc.property(outcome, outcome, outcome, (base, head, fix) => {
      const { label } = judgeProof([
        { at: "base", outcome: base },
        { at: "head", outcome: head },
        { at: "fix", outcome: fix },
      ]);
      expect(label === "reproduced").toBe(head === "failed" && [base, fix].includes("passed"));
    }),
    { seed: 9, numRuns: 200 },
  );
});

test("closed stands only on this run's evidence, where that shows no failure", () => {
  const refs = ["reviewer-replay/report.md"];
  const cited = fc.subarray([...refs, "reviewer-replay/../other/report.md", "ci:green"]);
  fc.assert(
    fc.property(
      fc.constantFrom(...REPLAY_STATUSES),
      cited,
      fc.subarray(["It failed."]),
      (status, evidence_refs, failures) => {
        const stands =
          objectionTo(
            { version: 1, status, summary: "s", reason: "r", evidence_refs },
            { refs, failures, obstacle: null },
          ) === null;
        const isOwn = evidence_refs.every((ref) => refs.includes(ref));
        expect(stands).toBe(
          isOwn && (status === "blocked" || evidence_refs.length > 0) && !(status === "closed" && failures.length > 0),
        );
      },
    ),
    { seed: 9, numRuns: 200 },
  );
});

test("a sentence that is added within a line loses none, and one that is reworded does", () => {
  const risks = (after: string) =>
    riskOf({ of: "brief", agent: "qa", before: "Read. File.", after, rationale: "" }).risk_reasons;
  expect(risks("Read. Think. File.")).toHaveLength(1);
  expect(risks("Skim. File.")[1]).toContain("1 of that brief's sentences");
});
