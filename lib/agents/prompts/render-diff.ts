import { numberedLines, type ChangedFile } from "@/lib/review/diff";
import { groupBy } from "@/lib/review/group-by";
import type { Slice } from "@/lib/review/plan";
import type { FileDelta } from "@/lib/review/rereview/delta";
import { sizeOf } from "@/lib/review/slices";

/** A name with a line break in it could otherwise pose as part of the diff. */
export function printablePath(path: string): string {
  return /[\n\r]/.test(path) ? JSON.stringify(path) : path;
}

function heading(file: ChangedFile, slices: Slice[], delta: FileDelta | undefined): string {
  const shown = slices.reduce((sum, { from, to }) => sum + to - from, 0);
  const notes = [
    file.previousPath ? `${file.status} from ${printablePath(file.previousPath)}` : file.status,
    file.modeNote,
    delta?.renamedFrom && `it was ${printablePath(delta.renamedFrom)} at the last review`,
    shown < sizeOf(file) && "only part of its diff is shown here",
  ];
  return `### ${printablePath(file.path)} (${notes.filter(Boolean).join("; ")})`;
}

/** Rows that are new since an earlier pass start with `>`, and those dropped since with `> was`. */
function sliceRows(file: ChangedFile, slice: Slice, edits: FileDelta["edits"]): string[] {
  const nearby = edits.filter(({ from, to }) => from <= slice.to && slice.from <= to);
  const droppedAt = (offset: number): string[] =>
    nearby.filter(({ from }) => from === offset).flatMap(({ dropped }) => dropped.map((line) => `> was ${line}`));
  const rows: string[] = [];
  let start = 0;
  for (const hunk of file.hunks) {
    const [first, end] = [Math.max(slice.from - start, 0), slice.to - start];
    if (end > 0 && first < hunk.lines.length) {
      rows.push(`@@ ${hunk.context}`.trimEnd());
      for (const [index, { mark, text, oldLine, newLine }] of numberedLines(hunk).slice(first, end).entries()) {
        const offset = start + first + index;
        const isNew = mark !== " " && nearby.some(({ from, to }) => from <= offset && offset < to);
        rows.push(...droppedAt(offset), `${isNew ? "> " : ""}${newLine ?? oldLine} ${mark}${text}`);
      }
    }
    start += hunk.lines.length;
  }
  return slice.to >= start ? [...rows, ...droppedAt(start)] : rows;
}

export function renderSlices(changes: ChangedFile[], slices: Slice[], deltas?: Map<string, FileDelta>): string {
  const byPath = new Map(changes.map((file) => [file.path, file]));
  const sections = [...groupBy(slices, ({ path }) => path)].flatMap(([path, own]) => {
    const [file, delta] = [byPath.get(path), deltas?.get(path)];
    return file
      ? [heading(file, own, delta), ...own.flatMap((slice) => sliceRows(file, slice, delta?.edits ?? []))].join("\n")
      : [];
  });
  return sections.join("\n\n");
}
