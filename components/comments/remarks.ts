import type { Anchor, DraftComment } from "@/lib/review/draft-comment";
import type { Lines } from "@/lib/review/finding";
import type { ThreadView } from "@/lib/services/conversation/get-pull-conversation";
import type { Box } from "./use-boxes";

/** What people say at a place in the diff: a thread, a draft, or the box in which one is being written. */
export type Remark = {
  /** A draft and its box have the same. */
  key: string;
  path: string;
  /** In the diff that is shown. Null for a whole file, and for lines that this diff does not have. */
  lines: Lines | null;
} & (
  | { kind: "thread"; thread: ThreadView }
  | { kind: "draft"; draft: DraftComment }
  | { kind: "box"; box: Box; draft: DraftComment | undefined }
);

/**
 * The lines of a thread in the commit that suits the shown one best. Null when no commit at hand has them.
 *
 * @param latest the commits of the pull request as it is now
 */
export function anchorOfThread(
  { path, lines, sha, originalLines, originalSha }: ThreadView,
  shown: Record<Lines["side"], string>,
  latest: Record<Lines["side"], string | undefined>,
): Anchor | null {
  const at = (commitSha: string | undefined, lines: Lines): Anchor | null =>
    commitSha ? { commitSha, path, previousPath: null, lines } : null;
  const readAt = sha ?? latest.head;
  if (lines && shown.head === readAt) return at(shown[lines.side], lines);
  if (originalLines && originalSha === shown.head) return at(shown[originalLines.side], originalLines);
  return lines && at(lines.side === "head" ? readAt : latest.base, lines);
}

export function linesLabel(lines: Lines | null): string {
  if (!lines) return "the whole file";
  const { side, start, end } = lines;
  return `${side === "base" ? "old " : ""}${start === end ? `line ${start}` : `lines ${start}–${end}`}`;
}

/** A box that is not saved yet counts as a draft, so that it can be found again. */
export function countRemarks(remarks: Remark[]): Record<"thread" | "draft", number> {
  const thread = remarks.filter(({ kind }) => kind === "thread").length;
  return { thread, draft: remarks.length - thread };
}
