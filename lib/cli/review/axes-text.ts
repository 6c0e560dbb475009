import colors from "picocolors";
import { forcesVerdict, isCleared, type AxisEntry, type AxisResult } from "@/lib/review/axes/axis";
import { plainLine } from "@/lib/review/report/plain";

const { dim, red } = colors;
const UNGATED_ENTRIES = 5;

/** A line for each axis, and under it what can be decided, with the id that `--accept` takes. */
export function axesText(axes: AxisResult[]): string[] {
  const width = Math.max(...axes.map(({ axis }) => axis.length));
  const lines = axes.flatMap((axis) => {
    const { gated, result, shownAs, detail, entries = [] } = axis;
    const name = `  ${axis.axis.padEnd(width)}  ${shownAs?.toLowerCase() ?? result}${gated ? " (gated)" : ""}`;
    if (entries.length === 0) return result === "not_applicable" ? dim(name) : `${name}  ${dim(plainLine(detail))}`;
    const shown = gated ? entries : entries.slice(0, UNGATED_ENTRIES);
    const rest = entries.length - shown.length;
    return [
      forcesVerdict(axis) ? red(name) : name,
      ...shown.map(entryText),
      ...(rest > 0 ? [dim(`    and ${rest} more`)] : []),
    ];
  });
  const decidable = axes.some((axis) => forcesVerdict(axis) && axis.entries?.some((entry) => !isCleared(entry)));
  return decidable ? [...lines, dim("  To approve a change or waive a gap, run again with --accept ID.")] : lines;
}

function entryText({ id, text, decision }: AxisEntry): string {
  return `    ${id}  ${plainLine(text)}${decision ? ` (${decision.outcome})` : ""}`;
}
