import { numberedLines, type ChangedFile, type DiffLine } from "@/lib/review/diff";
import type { FileDelta, Slice } from "@/lib/review/plan";
import { sizeOf } from "@/lib/review/slices";
import { editsBetween } from "./line-map";

const CONTEXT_LINES = 4;
const MAX_DROPPED_LINES = 200;

interface Row extends DiffLine {
  offset: number;
  key: string;
}

/**
 * What identifies a diff. On the same merge base that is every change with its place in the base file. After a rebase
 * the places have moved and the context may differ, except for the one line on each side of a change: git reports a
 * conflict when that differs.
 */
function rowsOf({ hunks }: ChangedFile, sameBase: boolean): Row[] {
  let offset = 0;
  return hunks.flatMap((hunk) => {
    const lines = numberedLines(hunk);
    const isChange = (index: number): boolean => (lines[index]?.mark ?? " ") !== " ";
    let place = hunk.oldStart - 1;
    return lines.flatMap((line, index) => {
      place = line.oldLine ?? place;
      const row = {
        ...line,
        offset: offset++,
        key: `${sameBase ? place : ""}${line.mark}${line.text}\n${line.note ?? ""}`,
      };
      return isChange(index) || (!sameBase && (isChange(index - 1) || isChange(index + 1))) ? row : [];
    });
  });
}

/** The same for two diffs of a file that make the same change, on any merge bases. */
export function identityOf(file: ChangedFile): string[] {
  return rowsOf(file, false).map(({ key }) => key);
}

/** A line that replaces another counts once. To drop an added line is to remove one, and the reverse. */
function countChanged(dropped: DiffLine[], gained: DiffLine[]): number {
  const count = (lines: DiffLine[], mark: string): number => lines.filter((line) => line.mark === mark).length;
  return Math.max(count(gained, "+") + count(dropped, "-"), count(gained, "-") + count(dropped, "+"));
}

/** Null when the author changed nothing in this file, however the base branch moved under it. */
export function deltaOf(earlier: ChangedFile | undefined, file: ChangedFile, sameBase: boolean): FileDelta | null {
  const { path } = file;
  if (!earlier) {
    const changedLines = file.hunks.reduce((sum, hunk) => sum + countChanged([], numberedLines(hunk)), 0);
    return { path, renamedFrom: null, changedLines, edits: [{ from: 0, to: sizeOf(file), dropped: [] }] };
  }

  const before = rowsOf(earlier, sameBase);
  const after = rowsOf(file, sameBase);
  const ranges = editsBetween(
    before.map(({ key }) => key),
    after.map(({ key }) => key),
  );
  const changedLines = ranges.reduce(
    (sum, { beforeFrom, beforeTo, afterFrom, afterTo }) =>
      sum + countChanged(before.slice(beforeFrom, beforeTo), after.slice(afterFrom, afterTo)),
    0,
  );
  const edits = ranges.map(({ beforeFrom, beforeTo, afterFrom, afterTo }) => {
    const dropped = before.slice(beforeFrom, beforeTo).filter(({ mark }) => mark !== " ");
    const from = after[afterFrom]?.offset ?? (after.at(-1)?.offset ?? -1) + 1;
    return {
      from,
      to: afterTo > afterFrom ? (after[afterTo - 1]?.offset ?? from) + 1 : from,
      dropped: dropped.slice(0, MAX_DROPPED_LINES).map(({ mark, text }) => mark + text),
    };
  });
  const movedByAuthor = earlier.path !== path && (file.status !== "modified" || earlier.status !== "modified");
  const renamedFrom = movedByAuthor ? earlier.path : null;
  if (
    edits.length === 0 &&
    (movedByAuthor || earlier.modeNote !== file.modeNote || earlier.formatNote !== file.formatNote)
  )
    edits.push({ from: 0, to: 0, dropped: [] });
  return edits.length > 0 ? { path, renamedFrom, changedLines, edits } : null;
}

/** The edits with a few lines around each, joined where they meet. */
export function slicesAround({ path, edits }: FileDelta, size: number): Slice[] {
  const slices: Slice[] = [];
  for (const edit of edits) {
    const from = Math.max(edit.from - CONTEXT_LINES, 0);
    const to = Math.min(edit.to + CONTEXT_LINES, size);
    const last = slices.at(-1);
    if (last && from <= last.to) last.to = to;
    else slices.push({ path, from, to });
  }
  return slices;
}

/** Whether the author's edits fall on or beside these lines of the file. */
export function touchesLines(
  { edits }: FileDelta,
  file: ChangedFile,
  { side, start, end }: { side: string; start: number; end: number },
): boolean {
  const lines = file.hunks.flatMap(numberedLines);
  return edits.some(({ from, to }) =>
    lines.slice(from === to ? Math.max(from - 1, 0) : from, from === to ? to + 1 : to).some(({ oldLine, newLine }) => {
      const number = side === "head" ? newLine : oldLine;
      return number !== null && start <= number && number <= end;
    }),
  );
}
