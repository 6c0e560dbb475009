import type { Coverage } from "@/lib/review/coverage";
import type { Finding } from "@/lib/review/finding";
import { GATES, type AxisResult, type Gate } from "./axis";
import type { CheckDecision } from "./check-decision";
import type { CheckReport } from "./check-report";
import { checkedAxis, type Judgement } from "./checked-axis";
import { categoryAxis, linterAxis } from "./finding-axes";

/** What the checks of one pass reported, and which axes gate it. */
export interface PassChecks {
  gates: Gate[];
  changeId: string;
  reports: CheckReport[];
}

export interface AxisFacts extends PassChecks {
  coverage: Pick<Coverage, "axis" | "nothingRead" | "specialists">;
  findings: Finding[];
  decisions: CheckDecision[];
}

const NO_SARIF = "No linter's results were given for this commit. Upload them as SARIF.";
const NO_RESULT = "It has no result for this commit. Run the checks again.";

/** Coverage first. A check that has no report and gates nothing is left out, as in a pass from before it existed. */
export function assessAxes({ gates, changeId, reports, coverage, findings, decisions }: AxisFacts): AxisResult[] {
  const decided = new Map(decisions.map((decision) => [decision.id, decision]));

  function judge(axis: Gate, gated: boolean): Judgement | null {
    if (axis === "correctness" || axis === "security" || axis === "performance") {
      return categoryAxis(axis, findings, coverage);
    }
    // Absence of evidence never passes a gate.
    const gaps = gated ? [{ id: `${axis}-${changeId}`, text: axis === "static_analysis" ? NO_SARIF : NO_RESULT }] : [];
    // A log without runs is no evidence either.
    const isEmptyLog = ({ items, gaps }: CheckReport): boolean =>
      axis === "static_analysis" && items.length + gaps.length === 0;
    const reported = reports.find((report) => report.axis === axis && !isEmptyLog(report));
    const result = checkedAxis(reported ?? { axis, examined: 0, items: [], gaps }, decided, gated);
    if (axis === "static_analysis") return linterAxis(result, reported?.items ?? [], findings);
    return reported || gated ? result : null;
  }

  const others = GATES.flatMap((axis) => {
    const gated = gates.includes(axis);
    const result = judge(axis, gated);
    return result ? { axis, gated, ...result } : [];
  });
  return [coverage.axis, ...others];
}
