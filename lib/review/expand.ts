import type { ChangedFile, Hunk, Side } from "./diff";
import { hasLeftOutMark } from "./marks";

const CONTEXT_LINES = 3;

/** Lines of the file at the head, both ends included. The end may lie past the file's. */
export interface Range {
  from: number;
  to: number;
}

/** Lines that no hunk shows. `to` is infinite for the last gap of a file whose length is not known. */
export interface Gap extends Range {
  /** Added to one of its lines, this gives that line's number at the base. */
  shift: number;
  /** The last line above it; 0 at the top of the file. */
  under: { side: Side; line: number };
  isLast: boolean;
  /** Changed data was left out here, so these lines must not be shown as unchanged. */
  hidesChanges: boolean;
}

interface Expandable extends Pick<ChangedFile, "status" | "skipReason" | "modeNote" | "leftOut"> {
  hunks: Hunk[] | null;
  lineCount?: number;
}

/** From top to bottom. An added or deleted file is whole already, and one that has no text has none. */
export function gapsOf({ status, skipReason, modeNote, leftOut, hunks, lineCount }: Expandable): Gap[] {
  const hasNoText =
    skipReason === "binary" || skipReason === "credential file" || /submodule|symlink/.test(modeNote ?? "");
  if (!hunks || hasNoText) return [];
  const isOneSided = status === "added" || status === "deleted";
  const gaps: Gap[] = [];
  for (let index = 0; index <= hunks.length; index++) {
    const [above, below] = [hunks[index - 1], hunks[index]];
    const from = above ? above.newStart + above.newLines : 1;
    const oldFrom = above ? above.oldStart + above.oldLines : 1;
    const to = below ? below.newStart - 1 : (lineCount ?? (above && !leftOut && endsFile(above) ? 0 : Infinity));
    const last = above?.lines.at(-1) ?? "";
    // The mark for a run of data stands at the run's first change, and its hunk ends there.
    const hidesChanges = !last.startsWith(" ") && hasLeftOutMark(last) && last.includes(" changed line");
    const isEmpty = to < Math.max(from, 1) && !(below && below.oldStart > oldFrom);
    if (isEmpty || (isOneSided && !(hidesChanges && below))) continue;
    const under: Gap["under"] = last.startsWith("-")
      ? { side: "base", line: oldFrom - 1 }
      : { side: "head", line: from - 1 };
    gaps.push({ from, to, shift: oldFrom - from, under, isLast: !below, hidesChanges });
  }
  return gaps;
}

/** Git gives a change its full context unless the file ends first. */
function endsFile({ lines, notes }: Hunk): boolean {
  if (notes?.[lines.length - 1]?.includes("no newline")) return true;
  return lines.slice(-CONTEXT_LINES).some((line) => !line.startsWith(" "));
}

/** Those of these lines that lie in a gap which can be opened, as one range. */
export function hiddenPartOf(
  gaps: Gap[],
  { side, start, end }: { side: Side; start: number; end: number },
): Range | null {
  const parts = gaps.flatMap(({ from, to, shift, hidesChanges }) => {
    const by = side === "base" ? shift : 0;
    const part = { from: Math.max(from, start - by), to: Math.min(to, end - by) };
    return !hidesChanges && part.from <= part.to ? part : [];
  });
  const [first, last] = [parts[0], parts.at(-1)];
  return first && last ? { from: first.from, to: last.to } : null;
}

/** The hunks with these ranges of the file as further context. Every line keeps its number, and hunks that meet are joined. */
export function expandHunks(file: Expandable, lines: string[], ranges: Range[]): Hunk[] {
  const sorted = ranges.toSorted((a, b) => a.from - b.from);
  const added: Hunk[] = [];
  for (const gap of gapsOf({ ...file, lineCount: lines.length })) {
    if (gap.hidesChanges) continue;
    let next = gap.from;
    for (const range of sorted) {
      const from = Math.max(range.from, next);
      const shown = lines.slice(from - 1, Math.max(Math.min(range.to, gap.to), 0)).map((line) => ` ${line}`);
      const count = shown.length;
      if (count === 0) continue;
      added.push({
        oldStart: from + gap.shift,
        oldLines: count,
        newStart: from,
        newLines: count,
        context: "",
        lines: shown,
      });
      next = from + count;
    }
  }
  const joined: Hunk[] = [];
  for (const hunk of [...(file.hunks ?? []), ...added].sort(
    (a, b) => a.newStart - b.newStart || a.oldStart - b.oldStart,
  )) {
    const last = joined.at(-1);
    const meets =
      last && last.newStart + last.newLines === hunk.newStart && last.oldStart + last.oldLines === hunk.oldStart;
    if (meets) joined[joined.length - 1] = join(last, hunk);
    else joined.push(hunk);
  }
  return joined;
}

function join(above: Hunk, below: Hunk): Hunk {
  const moved = Object.entries(below.notes ?? {}).map(([index, note]) => [Number(index) + above.lines.length, note]);
  return {
    ...above,
    oldLines: above.oldLines + below.oldLines,
    newLines: above.newLines + below.newLines,
    lines: above.lines.concat(below.lines),
    notes: { ...above.notes, ...Object.fromEntries(moved) },
  };
}
