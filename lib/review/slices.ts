import { groupBy } from "@/lib/util/collections";
import type { ChangedFile } from "./diff";
import type { Slice } from "./plan";

/** A change with no diff lines, such as a pure rename, counts as one, so that it is still owed a reading. */
export function sizeOf({ hunks }: ChangedFile): number {
  return Math.max(
    1,
    hunks.reduce((sum, { lines }) => sum + lines.length, 0),
  );
}

export function whole(file: ChangedFile): Slice {
  return { path: file.path, from: 0, to: sizeOf(file) };
}

/** Two assignments of about equal length, or null when one line is all there is. */
export function halve(slices: Slice[]): [Slice[], Slice[]] | null {
  const [only] = slices;
  if (!only) return null;
  if (slices.length === 1) {
    const middle = Math.floor((only.from + only.to) / 2);
    return middle === only.from ? null : [[{ ...only, to: middle }], [{ ...only, from: middle }]];
  }
  let remaining = slices.reduce((sum, { from, to }) => sum + to - from, 0) / 2;
  const past = slices.findIndex(({ from, to }) => (remaining -= to - from) <= 0);
  const cut = Math.min(past + 1, slices.length - 1);
  return [slices.slice(0, cut), slices.slice(cut)];
}

/** The parts of `slices` that `taken` does not cover. */
export function subtractSlices(slices: Slice[], taken: Slice[]): Slice[] {
  const takenByPath = groupBy(
    taken.toSorted((a, b) => a.from - b.from),
    ({ path }) => path,
  );
  return slices.flatMap(({ path, from, to }) => {
    const gaps: Slice[] = [];
    let next = from;
    for (const cover of takenByPath.get(path) ?? []) {
      if (next < Math.min(cover.from, to)) gaps.push({ path, from: next, to: Math.min(cover.from, to) });
      next = Math.max(next, cover.to);
    }
    return next < to ? [...gaps, { path, from: next, to }] : gaps;
  });
}
