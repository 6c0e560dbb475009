import type { AgentRunSummary } from "./agent-run";
import { assessAxes } from "./axes/assess-axes";
import type { AxisResult } from "./axes/axis";
import type { CheckReport } from "./axes/check-report";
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
  reports: CheckReport[];
}

/** The one place where a pass's stored facts become buckets, axes and a verdict. */
export function assess({ plan, ledger, agentRuns, reports }: PassFacts): Assessment {
  const { findings, disagreements } = deriveFindings(ledger, plan.level);
  const coverage = computeCoverage(plan, agentRuns);
  const { gates, changeId } = plan;
  const axes = assessAxes({ gates, changeId, reports, coverage, findings, decisions: ledger.decisions });
  const reviewerConfidences = coverage.reviewers.flatMap(({ confidence }) => confidence ?? []);
  const verdict = computeVerdict({ findings, axes, reviewerConfidences, nothingRead: coverage.nothingRead });
  return { findings, disagreements, coverage, axes, verdict };
}
