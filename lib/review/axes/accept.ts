import type { AxisResult } from "./axis";
import type { CheckDecision } from "./check-decision";

/** A decision taken on the command line, by an id that an earlier report printed. */
export interface Acceptance {
  id: string;
  reason: string | null;
}

const BY = "the command line";

/** An id that matches nothing is no error, since a script may outlive the change that it accepted. */
export function decisionsFor(
  accepted: Acceptance[],
  axes: AxisResult[],
): { decisions: CheckDecision[]; notes: string[] } {
  const entries = new Map(axes.flatMap(({ entries = [] }) => entries).map((entry) => [entry.id, entry]));
  return {
    decisions: accepted.map(({ id, reason }) =>
      entries.get(id)?.isGap
        ? { id, outcome: "waived", reason: reason ?? "No reason was given.", by: BY }
        : { id, outcome: "approved", reason, by: BY },
    ),
    notes: accepted
      .filter(({ id }) => !entries.has(id))
      .map(({ id }) => `--accept ${id} matches nothing in this change.`),
  };
}
