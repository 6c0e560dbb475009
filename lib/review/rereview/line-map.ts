import { diffArrays } from "diff";

/** Past this, two texts are taken to have nothing in common. It bounds a search that is quadratic in the edits. */
const MAX_EDITS = 4_000;

/** A stretch where `before[beforeFrom, beforeTo)` became `after[afterFrom, afterTo)`. Either may be empty. */
export interface Edit {
  beforeFrom: number;
  beforeTo: number;
  afterFrom: number;
  afterTo: number;
}

/** In order, with unchanged lines between any two. */
export function editsBetween(before: string[], after: string[]): Edit[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ beforeFrom: 0, beforeTo: before.length, afterFrom: 0, afterTo: after.length }];
  const edits: Edit[] = [];
  let beforeAt = 0;
  let afterAt = 0;
  for (const { added, removed, count } of parts) {
    const beforeTo = beforeAt + (added ? 0 : count);
    const afterTo = afterAt + (removed ? 0 : count);
    const last = edits.at(-1);
    if (added || removed) {
      if (last?.beforeTo === beforeAt && last.afterTo === afterAt) Object.assign(last, { beforeTo, afterTo });
      else edits.push({ beforeFrom: beforeAt, beforeTo, afterFrom: afterAt, afterTo });
    }
    [beforeAt, afterAt] = [beforeTo, afterTo];
  }
  return edits;
}

/** Where the lines `[from, to)` are after the edits, and whether any edit fell among them. */
export function followRange(edits: Edit[], from: number, to: number): { from: number; to: number; touched: boolean } {
  const touching = edits.filter(({ beforeFrom, beforeTo }) => beforeFrom < to && from < beforeTo);
  const shiftAt = (line: number): number => {
    const previous = edits.findLast(({ beforeTo }) => beforeTo <= line);
    return previous ? previous.afterTo - previous.beforeTo : 0;
  };
  const first = touching[0];
  const last = touching.at(-1);
  return {
    from: first && first.beforeFrom <= from ? first.afterFrom : from + shiftAt(from),
    to: last && last.beforeTo >= to ? last.afterTo : to + shiftAt(to - 1),
    touched: touching.length > 0,
  };
}
