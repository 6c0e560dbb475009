import { numberedLines, type DiffLine } from "@/lib/review/diff";
import type { Place } from "@/lib/review/finding";

/** The original against the suggestion, with the lines that they share at either end as context. */
export function codeRows({ lines, originalCode, suggestedCode }: Omit<Place, "path">): DiffLine[] {
  if (originalCode === null) return [];
  const before = originalCode.split("\n");
  const after = suggestedCode === "" ? [] : (suggestedCode ?? originalCode).split("\n");
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head += 1;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  const marked = (mark: DiffLine["mark"], texts: string[]): string[] => texts.map((text) => mark + text);
  const start = lines?.start ?? 1;
  return numberedLines({
    oldStart: start,
    oldLines: before.length,
    newStart: start,
    newLines: after.length,
    context: "",
    lines: [
      ...marked(" ", before.slice(0, head)),
      ...marked("-", before.slice(head, before.length - tail)),
      ...marked("+", after.slice(head, after.length - tail)),
      ...marked(" ", before.slice(before.length - tail)),
    ],
  });
}
