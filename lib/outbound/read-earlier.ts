import pLimit from "p-limit";
import { GitHubError } from "@/lib/github/github-error";
import type { Posted, PostedComment, PostedReview } from "@/lib/github/types";
import { isByPerson } from "@/lib/review/publish/authorship";
import type { History } from "@/lib/review/publish/history";
import { isSameLogin } from "@/lib/review/publish/markers";
import { readMarkers, unrecordedPosts, type Unrecorded } from "@/lib/review/publish/posts";
import type { Destination } from "./github-writes";

const PERMISSIONS_AT_ONCE = 4;

export interface OnPullRequest {
  /** Everyone's. */
  reviews: PostedReview[];
  comments: PostedComment[];
  /** The reviews of ours that the publisher has no record of, oldest first. */
  unrecordedReviews: PostedReview[];
  unrecorded: Unrecorded;
}

/**
 * What a pull request already has, for the planner.
 *
 * @param trusted the logins whose markers count, in posts that nobody else has edited
 * @param history what the publisher knows that it sent, which needs no marker to prove it
 */
export async function readEarlier(
  { gitHub, pull }: Destination,
  trusted: string[],
  history: History,
): Promise<OnPullRequest> {
  const [reviews, allComments, followUps] = await Promise.all([
    gitHub.listReviews(pull),
    gitHub.listReviewComments(pull),
    gitHub.listIssueComments(pull),
  ]);
  // A token's owner also sees the comments of their own draft, which nobody else has read.
  const drafts = new Set<number | null>(reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id));
  const submitted = allComments.filter(({ reviewId }) => !drafts.has(reviewId));
  const writers = await writersAmong({ gitHub, pull }, submitted);
  const comments = submitted.map((comment) => ({ ...comment, byWriter: writers.has(comment.author) }));

  // Anyone with write access can edit another's post, and it keeps its author.
  const marked = unrecordedPosts({ reviews, comments, followUps }, trusted, history);
  const nodeIds = [...marked.reviews, ...marked.comments, ...marked.followUps].flatMap(({ nodeId }) => nodeId ?? []);
  const editors = await gitHub.listEditors(pull, nodeIds);
  const isIntact = ({ nodeId }: Posted): boolean =>
    nodeId === undefined ||
    (editors.get(nodeId)?.every((editor) => trusted.some((login) => isSameLogin(editor, login))) ?? false);
  const ours = {
    reviews: marked.reviews.filter(isIntact),
    comments: marked.comments.filter(isIntact),
    followUps: marked.followUps.filter(isIntact),
  };
  return { reviews, comments, unrecordedReviews: ours.reviews, unrecorded: readMarkers(ours, history) };
}

/** Someone of whom GitHub will not say it counts as a stranger: a repeated finding does less harm than a hidden one. */
async function writersAmong({ gitHub, pull }: Destination, comments: PostedComment[]): Promise<Set<string>> {
  const logins = [...new Set(comments.filter(isByPerson).map(({ author }) => author))];
  const answers = await pLimit(PERMISSIONS_AT_ONCE).map(logins, (login) =>
    gitHub.mayWrite(pull, login).catch((error: unknown) => {
      if (error instanceof GitHubError && error.fault === "permission") return false;
      throw error;
    }),
  );
  return new Set(logins.filter((_, index) => answers[index]));
}
