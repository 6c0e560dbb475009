import type { AxisResult } from "@/lib/review/axes/axis";
import type { CheckReport } from "@/lib/review/axes/check-report";

/** `decisions` has what `--accept` takes. `changes` has all that the check found, harmless changes included. */
export function axisJson(
  { entries, shownAs, ...axis }: AxisResult,
  reports: CheckReport[] = [],
): Record<string, unknown> {
  const items = reports.find((report) => report.axis === axis.axis)?.items ?? [];
  const decisions = entries?.map(({ id, text, isGap, decision }) => ({
    id,
    description: text,
    needs: isGap ? "waiver" : "approval",
    outcome: decision?.outcome ?? null,
    decided_by: decision?.by ?? null,
    reason: decision?.reason ?? null,
  }));
  return { ...axis, ...(decisions && { decisions }), ...(items.length > 0 && { changes: items }) };
}
