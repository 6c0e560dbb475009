import type { ChangedFile } from "@/lib/review/diff";

/** Comparing what is left over is quadratic, so past this they count as new files. */
const MAX_COMPARISONS = 250_000;
const RENAME_SIMILARITY = 0.5;

function changedLines({ hunks }: ChangedFile): Set<string> {
  return new Set(hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith(" ") && line.trim().length > 1)));
}

function similarity(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const line of a) if (b.has(line)) shared++;
  return shared === 0 ? 0 : shared / Math.max(a.size, b.size);
}

/** For each path of the current change, the same file in the earlier one, through renames by either the author or the base branch. */
export function pairFiles(earlier: ChangedFile[], current: ChangedFile[]): Map<string, ChangedFile> {
  const pairs = new Map<string, ChangedFile>();
  const unpaired = new Set(earlier);
  const pair = (file: ChangedFile, twin: ChangedFile | undefined): void => {
    if (twin && !pairs.has(file.path) && unpaired.delete(twin)) pairs.set(file.path, twin);
  };
  for (const keyOf of [
    ({ path }: ChangedFile) => path,
    ({ previousPath, path }: ChangedFile) => previousPath ?? path,
  ]) {
    const byKey = new Map([...unpaired].map((file) => [keyOf(file), file]));
    for (const file of current) pair(file, byKey.get(keyOf(file)));
  }

  const appeared = current.filter(({ path }) => !pairs.has(path));
  if (appeared.length * unpaired.size > MAX_COMPARISONS) return pairs;
  const vanished = [...unpaired].map((twin) => ({ twin, lines: changedLines(twin) }));
  const candidates = appeared.flatMap((file) => {
    const lines = changedLines(file);
    return vanished
      .map((other) => ({ file, twin: other.twin, score: similarity(lines, other.lines) }))
      .filter(({ score }) => score >= RENAME_SIMILARITY);
  });
  for (const { file, twin } of candidates.sort((a, b) => b.score - a.score)) pair(file, twin);
  return pairs;
}
