import { byPath, numberedLines, type ChangedFile, type DiffLine } from "@/lib/review/diff";
import { mark, markInvisible } from "@/lib/review/marks";
import type { FileDelta, Slice } from "@/lib/review/plan";
import { sizeOf } from "@/lib/review/slices";
import { groupBy } from "@/lib/util/collections";

const LEGEND =
  "(Text in double square brackets is not in the file. It names a character that cannot be seen, says how a line ends or is encoded, or stands for bulk data.)";

/** A name with a line break in it could otherwise pose as part of the diff. */
export function printablePath(path: string): string {
  return /[\n\r]/.test(path) ? JSON.stringify(path) : path;
}

function heading(file: ChangedFile, slices: Slice[], delta: FileDelta | undefined): string {
  const shown = slices.reduce((sum, { from, to }) => sum + to - from, 0);
  const notes = [
    file.previousPath ? `${file.status} from ${markInvisible(file.previousPath)}` : file.status,
    file.modeNote,
    file.formatNote,
    markInvisible(file.path) !== file.path && `its name is ${markInvisible(file.path)}`,
    delta?.renamedFrom && `it was ${printablePath(delta.renamedFrom)} at the last review`,
    shown < sizeOf(file) && "only part of its diff is shown here",
  ];
  return `### ${printablePath(file.path)} (${notes.filter(Boolean).join("; ")})`;
}

function row({ text, note, ...line }: DiffLine): string {
  return `${line.newLine ?? line.oldLine} ${line.mark}${markInvisible(text)}${note ? mark(note) : ""}`;
}

/** Rows that are new since an earlier pass start with `>`, and those dropped since with `> was`. */
function sliceRows(file: ChangedFile, slice: Slice, edits: FileDelta["edits"]): string[] {
  const nearby = edits.filter(({ from, to }) => from <= slice.to && slice.from <= to);
  const rows: string[] = [];
  const addDroppedAt = (offset: number): void => {
    for (const { from, dropped } of nearby)
      if (from === offset) for (const line of dropped) rows.push(`> was ${markInvisible(line)}`);
  };
  let start = 0;
  for (const hunk of file.hunks) {
    const first = Math.max(slice.from - start, 0);
    const end = slice.to - start;
    if (end > 0 && first < hunk.lines.length) {
      rows.push(`@@ ${markInvisible(hunk.context)}`.trimEnd());
      numberedLines(hunk)
        .slice(first, end)
        .forEach((line, index) => {
          const offset = start + first + index;
          const isNew = line.mark !== " " && nearby.some(({ from, to }) => from <= offset && offset < to);
          addDroppedAt(offset);
          rows.push(`${isNew ? "> " : ""}${row(line)}`);
        });
    }
    start += hunk.lines.length;
  }
  if (slice.to >= start) addDroppedAt(start);
  return rows;
}

export function renderSlices(changes: ChangedFile[], slices: Slice[], deltas?: Map<string, FileDelta>): string {
  const files = byPath(changes);
  const sections = [...groupBy(slices, ({ path }) => path)].flatMap(([path, own]) => {
    const file = files.get(path);
    const delta = deltas?.get(path);
    return file
      ? [heading(file, own, delta)].concat(...own.map((slice) => sliceRows(file, slice, delta?.edits ?? []))).join("\n")
      : [];
  });
  return [...sections, ...(sections.some((section) => section.includes("⟦")) ? [LEGEND] : [])].join("\n\n");
}
