import type { PostedReview } from "@/lib/github/types";
import type { Verdict } from "@/lib/review/verdict";
import { shortSha } from "@/lib/util/format";
import { standingReviews } from "./event";
import { isSameLogin, isSignedReview, writeKeyOf } from "./markers";
import { OUTCOME_WORDS } from "./summary";

export interface ApprovalFacts {
  /** The pull request's present pass, whether or not the review carries it. Its verdict is null until it has one. */
  pass: { headSha: string; verdict: Pick<Verdict, "outcome" | "incomplete"> | null } | null;
  /** The commit that would be approved, and the pull request's head. */
  approvedSha: string;
  headSha: string;
  sender: string;
  /** The login of the workspace's connection, whose change request only repeats a verdict. */
  connection: string | null;
  reviews: PostedReview[];
}

/** What speaks against a person's approval. They may approve all the same, once they have acknowledged each. */
export function objectionsToApproval(facts: ApprovalFacts): string[] {
  const { pass, approvedSha, headSha, sender, connection } = facts;
  const verdict = pass?.verdict;
  const isVerdict = (review: PostedReview): boolean =>
    connection !== null && writeKeyOf(review, connection) !== null && !isSignedReview(review);
  const objectors = standingReviews(facts.reviews).filter(
    (review) => review.state === "CHANGES_REQUESTED" && !isSameLogin(review.author, sender) && !isVerdict(review),
  );
  return [
    verdict && verdict.outcome !== "ship" && `The verdict is ${OUTCOME_WORDS[verdict.outcome]}.`,
    verdict?.incomplete && "The AI review is incomplete.",
    pass && !verdict && "The AI review has not reached a verdict.",
    ...objectors.map(({ author }) => `${author} has requested changes.`),
    approvedSha !== headSha &&
      `This approves ${shortSha(approvedSha)}, which is no longer the head: ${shortSha(headSha)} is.`,
    approvedSha === headSha &&
      pass &&
      pass.headSha !== headSha &&
      `This approves ${shortSha(headSha)}, which was pushed after the AI review of ${shortSha(pass.headSha)}.`,
  ].filter((objection) => typeof objection === "string");
}
