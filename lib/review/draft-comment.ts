import { z } from "zod";
import type { Lines } from "./finding";
import { editsBetween, followRange } from "./rereview/line-map";
import { splitLines } from "./suggestion";

const line = z.int32().positive();
export const linesSchema = z
  .object({ side: z.enum(["head", "base"]), start: line, end: line })
  .refine(({ start, end }) => start <= end, "The first line must not come after the last.");

/** Lines of a file, or the file as a whole, in one commit. */
export const anchorSchema = z.object({
  /** The commit in which the lines are numbered: the old side of the diff for `base` lines, else the new side. */
  commitSha: z.string().regex(/^[0-9a-f]{40}$/, "That is not a full commit id."),
  /** As the diff names the file. */
  path: z.string().min(1).max(4096),
  /** Its name on the old side, where that differs. */
  previousPath: z.string().min(1).max(4096).nullable().default(null),
  lines: linesSchema.nullable(),
});
export type Anchor = z.infer<typeof anchorSchema>;

/** A person's plain comment that has not been published, as it stands in one diff. */
export interface DraftComment {
  id: string;
  /** New with every save, and unique among all drafts. */
  version: string;
  /** Empty only beside a suggestion. */
  body: string;
  /** Replaces the whole of the lines; the empty string deletes them. */
  suggestedCode: string | null;
  /** The lines as they were when it was written. Null for a comment on a whole file. */
  originalCode: string | null;
  path: string;
  /** In that diff's commits, though perhaps outside its hunks. Null for a whole file, and when it is outdated. */
  lines: Lines | null;
  /** Its lines have changed, or its file has left the diff. */
  outdated: boolean;
  /** Where it was written. */
  anchor: Anchor;
}

/** Follows lines from one text of a file to another. Null where any of them changed, if only in its indentation. */
export function lineFollower(before: string, after: string): (lines: Lines) => Lines | null {
  const edits = before === after ? [] : editsBetween(splitLines(before), splitLines(after));
  return ({ side, start, end }) => {
    const { from, to, touched } = followRange(edits, start - 1, end);
    return touched ? null : { side, start: from + 1, end: to };
  };
}
