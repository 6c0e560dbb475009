import type { AgentRunSummary } from "./agent-run";
import { withMissingGates, type AxisResult } from "./axes/axis";
import { computeCoverage, type Coverage } from "./coverage";
import type { Ledger } from "./finding";
import { deriveFindings, type Findings } from "./findings";
import type { PassPlan } from "./plan";
import { computeVerdict, type Verdict } from "./verdict";

export interface Assessment extends Findings {
  coverage: Coverage;
  axes: AxisResult[];
  verdict: Verdict;
}

export interface PassFacts {
  plan: PassPlan;
  ledger: Ledger;
  /** Oldest first. */
  agentRuns: AgentRunSummary[];
}

/** The one place where a pass's stored facts become buckets, axes and a verdict. */
export function assess({ plan, ledger, agentRuns }: PassFacts): Assessment {
  const { findings, disagreements } = deriveFindings(ledger, plan.level);
  const coverage = computeCoverage(plan, agentRuns);
  const axes = withMissingGates([coverage.axis], ["coverage"]);
  const reviewerConfidences = coverage.reviewers.flatMap(({ confidence }) => confidence ?? []);
  const verdict = computeVerdict({ findings, axes, reviewerConfidences, nothingRead: coverage.nothingRead });
  return { findings, disagreements, coverage, axes, verdict };
}
