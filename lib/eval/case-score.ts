import { sumUsage, type Usage } from "@/lib/review/usage";
import { bugPlace } from "./cases";
import { bugId, type ReportedFinding, type Rulings } from "./records";
import type { Trial } from "./run-cases";

export interface BugScore {
  id: string;
  place: string;
  description: string;
  /** Null unless the case is scored. */
  result: Rulings["bugs"][number]["result"] | null;
  /** Found, and by a finding that is up front. */
  upFront: boolean;
  findingIds: string[];
  reason: string | null;
}

export interface FindingScore extends ReportedFinding {
  /** Null unless the finding is up front and matches no label, in a scored case. */
  unmatched: Rulings["unmatched"][number]["result"] | null;
  reason: string | null;
}

export interface CaseScore {
  id: string;
  status: Trial["status"];
  failure: string | null;
  bugs: BugScore[];
  findings: FindingScore[];
  notes: string[];
  usage: Usage;
  judgeUsage: Usage;
  seconds: number;
}

export function scoreCase(trial: Trial): CaseScore {
  const { findings = [], notes = [], usage = sumUsage([]), seconds = 0 } = trial.review ?? {};
  const judgement = trial.status === "scored" ? trial.judgement : null;
  return {
    id: trial.case.id,
    status: trial.status,
    failure: "failure" in trial ? trial.failure : null,
    bugs: trial.case.bugs.map((bug, index) => {
      const id = bugId(index);
      const ruling = judgement?.bugs.find(({ bug_id }) => bug_id === id);
      const { result = null, reason = null, finding_ids: findingIds = [] } = ruling ?? {};
      const upFront = result === "found" && findings.some((each) => each.upFront && findingIds.includes(each.id));
      return { id, place: bugPlace(bug), description: bug.description, result, upFront, findingIds, reason };
    }),
    findings: findings.map((finding) => {
      const ruling = judgement?.unmatched.find(({ finding_id }) => finding_id === finding.id);
      return { ...finding, unmatched: ruling?.result ?? null, reason: ruling?.reason ?? null };
    }),
    notes,
    usage,
    judgeUsage: judgement?.usage ?? sumUsage([]),
    seconds,
  };
}

type Measure = (score: CaseScore) => number;

/** What totals and comparisons count in one case. */
export const measures = {
  bugs: ({ bugs }) => bugs.length,
  found: ({ bugs }) => bugs.filter(({ result }) => result === "found").length,
  foundUpFront: ({ bugs }) => bugs.filter(({ upFront }) => upFront).length,
  guessed: ({ bugs }) => bugs.filter(({ result }) => result === "guessed").length,
  unmatched: ({ findings }) => findings.filter(({ unmatched }) => unmatched !== null).length,
  upFront: ({ findings }) => findings.filter(({ upFront }) => upFront).length,
  /** Unlike `unmatched`, it holds the guesses too. */
  falsePositives: ({ bugs, findings }) =>
    findings.filter(
      ({ id, upFront }) => upFront && !bugs.some((bug) => bug.result === "found" && bug.findingIds.includes(id)),
    ).length,
  wrong: ({ findings }) => findings.filter(({ unmatched }) => unmatched === "wrong").length,
  tokens: ({ usage }) => usage.inputTokens + usage.outputTokens,
  inputTokens: ({ usage }) => usage.inputTokens,
  seconds: ({ seconds }) => seconds,
} satisfies Record<string, Measure>;
