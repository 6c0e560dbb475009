import { numberedLines, type DiffLine, type Hunk } from "@/lib/review/diff";
import type { Lines } from "@/lib/review/finding";
import type { DiffFile } from "@/lib/services/reviews/get-diff";

/** Lines of one file that a person selected. */
export interface LinePick {
  path: string;
  lines: Lines;
}

export function numberOn(side: Lines["side"], { oldLine, newLine }: DiffLine): number | null {
  return side === "head" ? newLine : oldLine;
}

/** A finding lies on one side: the new one, unless the rows are all deletions. */
function linesOf(rows: DiffLine[]): Lines | null {
  const side = rows.every(({ mark }) => mark === "-") ? "base" : "head";
  const numbers = rows.flatMap((row) => numberOn(side, row) ?? []);
  const [start] = numbers;
  return start === undefined ? null : { side, start, end: numbers.at(-1) ?? start };
}

interface End {
  side: Lines["side"];
  line: number;
}

/** A drag may go upwards, and from a deleted line to an added one. */
export function linesBetween(hunks: Hunk[], from: End, to: End): Lines | null {
  if (from.side === to.side) {
    return { side: from.side, start: Math.min(from.line, to.line), end: Math.max(from.line, to.line) };
  }
  const rows = hunks.flatMap(numberedLines);
  const indexes = [from, to].map(({ side, line }) => rows.findIndex((row) => numberOn(side, row) === line));
  return linesOf(rows.slice(Math.min(...indexes), Math.max(...indexes) + 1));
}

/** Each run of added or deleted lines, from top to bottom. */
export function changesOf({ path, hunks }: DiffFile): LinePick[] {
  const runs: DiffLine[][] = [[]];
  for (const hunk of hunks ?? []) {
    for (const row of numberedLines(hunk)) {
      if (row.mark !== " ") runs.at(-1)?.push(row);
      else if (runs.at(-1)?.length) runs.push([]);
    }
    runs.push([]);
  }
  return runs.flatMap((run) => {
    const lines = linesOf(run);
    return lines ? { path, lines } : [];
  });
}

/** Null unless the diff shows all of the lines. */
export function codeAt({ hunks }: DiffFile, lines: Lines | null): string | null {
  if (!lines) return null;
  const quoted = (hunks ?? []).flatMap(numberedLines).filter((row) => {
    const number = numberOn(lines.side, row);
    return number !== null && lines.start <= number && number <= lines.end;
  });
  return quoted.length > 0 && quoted.length === lines.end - lines.start + 1
    ? quoted.map(({ text }) => text).join("\n")
    : null;
}

/** The row after or before these lines, or without any the file's first or last. Null at the end of the file. */
export function lineBeyond({ hunks }: DiffFile, from: Lines | null, by: 1 | -1): Lines | null {
  const rows = (hunks ?? []).flatMap(numberedLines);
  const index = from ? rows.findIndex((row) => numberOn(from.side, row) === (by === 1 ? from.end : from.start)) : -1;
  const row = index >= 0 ? rows[index + by] : rows.at(by === 1 ? 0 : -1);
  return row ? linesOf([row]) : null;
}

/** Moves the end that is not `fixed` by one line, as far as the diff shows lines without a gap. */
export function extendLines(file: DiffFile, lines: Lines, fixed: number, by: 1 | -1): Lines {
  const moved = (lines.start === fixed ? lines.end : lines.start) + by;
  const extended = { side: lines.side, start: Math.min(fixed, moved), end: Math.max(fixed, moved) };
  return codeAt(file, extended) === null ? lines : extended;
}
