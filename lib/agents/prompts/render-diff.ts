import { numberedLines, type ChangedFile } from "@/lib/review/diff";
import type { Slice } from "@/lib/review/plan";
import { sizeOf } from "@/lib/review/slices";

/** A name with a line break in it could otherwise pose as part of the diff. */
export function printablePath(path: string): string {
  return /[\n\r]/.test(path) ? JSON.stringify(path) : path;
}

function heading(file: ChangedFile, { from, to }: Slice): string {
  const notes = [
    file.previousPath && file.previousPath !== file.path
      ? `${file.status} from ${printablePath(file.previousPath)}`
      : file.status,
    file.modeNote,
    to - from < sizeOf(file) ? "only part of its diff is shown here" : null,
  ];
  return `### ${printablePath(file.path)} (${notes.filter(Boolean).join("; ")})`;
}

export function renderSlice(file: ChangedFile, slice: Slice): string {
  const rows = [heading(file, slice)];
  let offset = 0;
  for (const hunk of file.hunks) {
    const [from, to] = [slice.from - offset, slice.to - offset];
    offset += hunk.lines.length;
    if (to <= 0 || from >= hunk.lines.length) continue;
    rows.push(`@@ ${hunk.context}`.trimEnd());
    for (const { mark, text, oldLine, newLine } of numberedLines(hunk).slice(Math.max(from, 0), to)) {
      rows.push(`${newLine ?? oldLine} ${mark}${text}`);
    }
  }
  return rows.join("\n");
}

export function renderSlices(changes: ChangedFile[], slices: Slice[]): string {
  const byPath = new Map(changes.map((file) => [file.path, file]));
  return slices
    .flatMap((slice) => {
      const file = byPath.get(slice.path);
      return file ? renderSlice(file, slice) : [];
    })
    .join("\n\n");
}
