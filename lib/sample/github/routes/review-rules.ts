import { z } from "zod";
import { ACTIONS_LOGIN } from "@/lib/sample/github/access";
import { git } from "@/lib/sample/github/git";
import { baseOf, diffFiles, hunkRanges, type DiffFile } from "@/lib/sample/github/pull-diff";
import { unprocessable } from "@/lib/sample/github/replies";
import type { Pull } from "@/lib/sample/github/state";

const MAX_BODY_CHARACTERS = 65_536;
export const BODY_TOO_LONG = `Body is too long (maximum is ${MAX_BODY_CHARACTERS} characters)`;
export const LINE_UNRESOLVED = "Line could not be resolved";

const Side = z.enum(["LEFT", "RIGHT"]);

const COMMENT_FIELDS = {
  path: z.string(),
  body: z.string().min(1),
  line: z.number().int(),
  side: Side.default("RIGHT"),
  start_line: z.number().int().optional(),
  start_side: Side.optional(),
};
const DraftComment = z.looseObject(COMMENT_FIELDS);
type DraftComment = z.infer<typeof DraftComment>;

export const DraftReview = z.object({
  commit_id: z.string().optional(),
  event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]).optional(),
  body: z.string().default(""),
  comments: z.array(DraftComment).default([]),
});
type DraftReview = z.infer<typeof DraftReview>;

interface Submission extends DraftReview {
  author: string;
  commitId: string;
}

/** Throws GitHub's 422 for the first rule that the review breaks. It never says which comment is at fault. */
export async function checkReview(gitDir: string, pull: Pull, review: Submission): Promise<void> {
  refuseBesidePending(pull, review.author);
  const fault = shapeFault(review) ?? eventFault(pull, review);
  if (fault !== null) throw unprocessable(fault);

  const commits = (await git(gitDir, ["rev-list", ...pull.heads, `^${baseOf(pull)}`])).split("\n");
  if (![...pull.heads, ...commits.filter(Boolean)].includes(review.commitId)) {
    throw unprocessable("The commitOID is not part of the pull request");
  }
  if (review.comments.length === 0) return;

  const files = await diffFiles(gitDir, pull, review.commitId);
  const faults = new Set(review.comments.flatMap((comment) => anchorFault(files, comment) ?? []));
  if (faults.size > 0) throw unprocessable([...faults].join(" and "));
}

/** A reply is a review of its own, so it is refused too. */
export function refuseBesidePending(pull: Pull, author: string): void {
  if (pull.reviews.some((review) => review.author === author && review.state === "PENDING"))
    throw unprocessable("User can only have one pending review per pull request");
}

export function isTooLong(body: string): boolean {
  return [...body].length > MAX_BODY_CHARACTERS;
}

function shapeFault({ event, body, comments }: Submission): string | null {
  const extraKey = comments.flatMap(Object.keys).find((key) => !Object.hasOwn(COMMENT_FIELDS, key));
  if (extraKey) return `Invalid value for ${extraKey} (Field is not defined on DraftPullRequestReviewThread)`;
  if (isTooLong(body) || comments.some((comment) => isTooLong(comment.body))) return BODY_TOO_LONG;
  if (body.trim() !== "" || comments.length > 0) return null;
  if (event === "REQUEST_CHANGES") return "Review You need to leave a comment indicating the requested changes.";
  return event === "COMMENT" ? "" : null;
}

function eventFault(pull: Pull, { event, author }: Submission): string | null {
  const own = pull.author.toLowerCase() === author.toLowerCase();
  if (own && event === "APPROVE") return "Review Can not approve your own pull request";
  if (own && event === "REQUEST_CHANGES") return "Review Can not request changes on your own pull request";
  return author === ACTIONS_LOGIN && event === "APPROVE"
    ? "GitHub Actions is not permitted to approve pull requests."
    : null;
}

function anchorFault(
  files: DiffFile[],
  { path, line, side, start_line, start_side = side }: DraftComment,
): string | null {
  const file = files.find((candidate) => candidate.filename === path);
  if (!file) return "Path could not be resolved";
  if (file.tooLarge) return `Diff entry ${path} diff is too large`;

  const hunks = hunkRanges(file.patch ?? "");
  const hunkOf = (number: number, on: typeof side): number =>
    hunks.findIndex((hunk) => number >= hunk[on].start && number < hunk[on].start + hunk[on].count);

  const end = hunkOf(line, side);
  if (end < 0) return LINE_UNRESOLVED;
  if (start_line === undefined) return null;
  const start = hunkOf(start_line, start_side);
  if (start < 0 || (start_side === side && start_line > line)) return "Start position could not be resolved";
  if (start_side === side && start_line === line)
    return "Pull request review thread start line must precede the end line.";
  return start === end ? null : "Pull request review thread start line must be part of the same hunk as the line.";
}
