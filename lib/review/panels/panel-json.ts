import { lensesBehind, finalDecision, type BraintrustReport } from "./braintrust";
import type { JuryReport } from "./jury";
import type { PanelReport } from "./panel";

/** The version 1 form. Programs read it: fields may be added, but never changed or removed. */
export function panelJson(report: PanelReport): Record<string, unknown> {
  if (report.kind === "jury") return juryJson(report);
  return report.kind === "braintrust" ? braintrustJson(report) : { version: 1, ...report };
}

function juryJson({
  kind,
  mode,
  result,
  consensusLevel,
  changedDirection,
  votes,
  issues,
}: JuryReport): Record<string, unknown> {
  return {
    version: 1,
    kind,
    mode,
    result,
    votes,
    consensus_level: consensusLevel,
    changed_direction: changedDirection,
    issues: issues.map(({ raisedBy, alsoSaid, ...issue }, index) => ({
      number: index + 1,
      ...issue,
      raised_by: raisedBy,
      also_said: alsoSaid,
    })),
  };
}

function braintrustJson({ lenses, items, revisedText, ...rest }: BraintrustReport): Record<string, unknown> {
  return {
    version: 1,
    ...rest,
    lenses: lenses.map(({ noneBecause, ...lens }) => ({
      ...lens,
      status: lens.failure ? "failed" : "finished",
      none_because: noneBecause,
    })),
    items: items.map((item) => ({ ...item, decision: finalDecision(item), lenses: lensesBehind(item) })),
    revised_text: revisedText,
  };
}
