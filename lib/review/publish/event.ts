import type { PostedReview, ReviewEvent } from "@/lib/github/types";
import type { Outcome, Verdict } from "@/lib/review/verdict";
import { isSameLogin, isSignedReview } from "./markers";

export const VERDICT_EVENTS: Record<Outcome, ReviewEvent> = {
  block: "REQUEST_CHANGES",
  hold: "COMMENT",
  ship: "APPROVE",
};

export interface EventFacts {
  /** Null when the review carries no pass. */
  verdict: Pick<Verdict, "outcome" | "nothingRead"> | null;
  stale: boolean;
  open: boolean;
  /** GitHub logins: of the pull request's author, of the identity that posts, and of the person publishing. */
  author: string;
  sender: string;
  publisher: string | null;
  /** Everyone's, oldest first. */
  reviews: PostedReview[];
  /** The person asked for a comment. */
  commentOnly: boolean;
  /** It goes under the person's own name, and only then is `chosen` heeded. */
  signed: boolean;
  chosen: ReviewEvent | null;
}

export interface EventChoice {
  event: ReviewEvent;
  /** Why the rules make it a comment, whatever the person asks for. */
  loweredBecause: string[];
}

export function chooseEvent(facts: EventFacts): EventChoice {
  const wanted = facts.verdict ? VERDICT_EVENTS[facts.verdict.outcome] : "COMMENT";
  if (facts.signed) {
    const loweredBecause = reasonsToOnlyComment(facts);
    return { event: loweredBecause.length > 0 ? "COMMENT" : (facts.chosen ?? wanted), loweredBecause };
  }
  const loweredBecause = [
    ...(wanted === "COMMENT" ? [] : [...reasonsToOnlyComment(facts), ...reasonsNotToReplace(facts)]),
    ...(wanted === "APPROVE" ? reasonsNotToApprove(facts) : []),
  ];
  return { event: facts.commentOnly || loweredBecause.length > 0 ? "COMMENT" : wanted, loweredBecause };
}

function reasonsToOnlyComment({ open, author, sender }: EventFacts): string[] {
  return [
    !open && "The pull request is no longer open.",
    isSameLogin(author, sender) && `${sender} opened this pull request, and GitHub lets its author only comment.`,
  ].filter((reason) => reason !== false);
}

/** The workspace's connection can be a person's token, and GitHub counts only each login's last word. */
function reasonsNotToReplace({ reviews, sender }: EventFacts): string[] {
  return standingReviews(reviews).some((review) => isSameLogin(review.author, sender) && isSignedReview(review))
    ? [`${sender} has signed a review of this pull request, and anything but a comment would replace it.`]
    : [];
}

function reasonsNotToApprove({ verdict, stale, author, publisher }: EventFacts): string[] {
  return [
    stale && "The pull request has changed since this review, so an approval would cover code that nobody read.",
    verdict?.nothingRead === true && "No file was read, so there is nothing to approve.",
    publisher === null &&
      "Your GitHub login is not known, so this could be your own pull request. Set it in Settings → Connections to approve.",
    publisher !== null && isSameLogin(author, publisher) && "You wrote this pull request, so you cannot approve it.",
  ].filter((reason) => reason !== false);
}

/** Each reviewer's approval or change request that still counts. A later comment replaces neither. */
export function standingReviews(reviews: PostedReview[]): PostedReview[] {
  const decided = reviews.filter(({ state }) => state !== "COMMENTED" && state !== "PENDING");
  const latest = new Map(decided.map((review) => [review.author.toLowerCase(), review]));
  return [...latest.values()].filter(({ state }) => state !== "DISMISSED");
}
