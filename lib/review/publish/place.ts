import type { ReviewComment } from "@/lib/github/types";
import type { ChangedFile, Hunk } from "@/lib/review/diff";
import type { Lines } from "@/lib/review/finding";

const HUNK_HEADER = /(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

/** GitHub's diff leaves out files past these limits, and takes no comment on them. The count of lines is as observed. */
const DIFF_LIMITS = { files: 3_000, changedLinesEach: 2_000, bytesEach: 500_000 };

export type HunkRange = Pick<Hunk, "oldStart" | "oldLines" | "newStart" | "newLines">;

/** The hunks of each file: the only lines that take a comment. */
export type Commentable = ReadonlyMap<string, HunkRange[]>;

export function commentableIn(patches: { path: string; patch: string | null }[]): Commentable {
  return new Map(patches.map(({ path, patch }) => [path, hunksOf(patch ?? "")]));
}

/** Our hunks are cut as GitHub's are, so this leaves out only the files for which GitHub would have no patch. */
export function commentableInOwnDiff(files: ChangedFile[]): Commentable {
  const listed = files.slice(0, DIFF_LIMITS.files);
  return new Map(listed.filter(getsPatch).map(({ path, hunks }) => [path, hunks]));
}

function getsPatch({ additions, deletions, encoding, hunks }: ChangedFile): boolean {
  // To GitHub, UTF-16 is binary.
  if (encoding === "UTF-16" || additions + deletions > DIFF_LIMITS.changedLinesEach) return false;
  return new TextEncoder().encode(hunks.flatMap(({ lines }) => lines).join("\n")).length <= DIFF_LIMITS.bytesEach;
}

function hunksOf(patch: string): HunkRange[] {
  return [...patch.matchAll(HUNK_HEADER)].map(([, oldStart, oldLines = "1", newStart, newLines = "1"]) => ({
    oldStart: Number(oldStart),
    oldLines: Number(oldLines),
    newStart: Number(newStart),
    newLines: Number(newLines),
  }));
}

/** The largest part of `lines` that lies within one hunk, since GitHub refuses a range that leaves its hunk. */
export function clipToHunk({ side, start, end }: Lines, hunks: HunkRange[]): Lines | null {
  const [largest] = hunks
    .map((hunk): Lines => {
      const [first, count] = side === "head" ? [hunk.newStart, hunk.newLines] : [hunk.oldStart, hunk.oldLines];
      return { side, start: Math.max(start, first), end: Math.min(end, first + count - 1) };
    })
    .filter((part) => part.start <= part.end)
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  return largest ?? null;
}

export function commentAt(path: string, { side, start, end }: Lines, body: string): ReviewComment {
  const gitHubSide = side === "head" ? "RIGHT" : "LEFT";
  const range = start < end ? ({ start_line: start, start_side: gitHubSide } as const) : {};
  return { path, ...range, line: end, side: gitHubSide, body };
}
