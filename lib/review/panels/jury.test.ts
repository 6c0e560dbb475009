import { expect, test } from "vitest";
import { juryReport, tally, VOTES, type Vote } from "./jury";
import { criticIssues } from "./panel-markdown";

const ballotsOf = <Value>(values: readonly Value[]) =>
  values.flatMap((a) => values.flatMap((b) => values.map((c) => [a, b, c])));
const initials = (votes: (Vote | null)[]) =>
  votes
    .map((vote) => vote?.[0] ?? "-")
    .sort()
    .join("");
const reportOf = (votes: (Vote | null)[], stance: Vote | null = null) =>
  juryReport(
    "code",
    votes.map((vote, seat) => ({ juror: `j${seat}`, vote, reason: "", issues: [] })),
    stance,
  );

const RESULTS = {
  PPP: "PASS",
  CPP: "PASS_WITH_NOTES",
  FPP: "CONDITIONAL",
  CCP: "CONDITIONAL",
  CFP: "CONDITIONAL",
  CCC: "CONDITIONAL",
  CCF: "CONDITIONAL",
  FFP: "FAIL",
  CFF: "FAIL",
  FFF: "FAIL",
} as Record<string, string>;

test("all 27 ballots", () => {
  const ballots = ballotsOf(VOTES);
  expect(ballots).toHaveLength(27);
  for (const votes of ballots) expect(tally(votes), votes.join()).toBe(RESULTS[initials(votes)]);
});

test("a missing juror is never a pass, and a FAIL only if both others failed it", () => {
  for (const votes of ballotsOf([...VOTES, null]).filter((each) => each.includes(null))) {
    expect(tally(votes), votes.join()).toBe(initials(votes) === "-FF" ? "FAIL" : "INCOMPLETE");
  }
});

test.each([
  [["PASS", "PASS", "PASS"], "FAIL", "strong", true, []],
  [["PASS", "CONDITIONAL", "PASS"], "PASS", "partial", false, ["j1"]],
  [["PASS", "CONDITIONAL", "FAIL"], null, "divergent", null, ["j0", "j1", "j2"]],
  [["PASS", null, "PASS"], "FAIL", "partial", null, []],
] as [Vote[], Vote | null, string, boolean | null, string[]][])(
  "%j against %s",
  (votes, stance, consensusLevel, changedDirection, dissenters) => {
    const report = reportOf(votes, stance);
    expect(report).toMatchObject({ consensusLevel, changedDirection });
    expect(report.votes.filter(({ dissent }) => dissent).map(({ juror }) => juror)).toEqual(dissenters);
  },
);

test("issues merge into one table, worst first, which no text can break out of", () => {
  const issue = { location: "Design", issue: "Ids | collide\nat once", severity: "low" as const, fix: "a \\| b" };
  const ballots = [
    { juror: "a", vote: "FAIL" as const, reason: "", issues: [{ ...issue, issue: "Something else", fix: "c" }, issue] },
    { juror: "b", vote: "FAIL" as const, reason: "", issues: [{ ...issue, severity: "high" as const }] },
  ];
  expect(
    criticIssues(juryReport("plan", ballots, null))
      .split("\n")
      .slice(4),
  ).toEqual(["| 1 | Design | Ids \\| collide at once | high | a \\| b |", "| 2 | Design | Something else | low | c |"]);
});
