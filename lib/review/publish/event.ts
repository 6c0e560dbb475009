import type { ReviewEvent } from "@/lib/github/types";
import type { Outcome, Verdict } from "@/lib/review/verdict";
import { isSameLogin } from "./markers";

export const VERDICT_EVENTS: Record<Outcome, ReviewEvent> = {
  block: "REQUEST_CHANGES",
  hold: "COMMENT",
  ship: "APPROVE",
};

export interface EventFacts {
  verdict: Pick<Verdict, "outcome" | "nothingRead">;
  stale: boolean;
  open: boolean;
  /** GitHub logins: of the pull request's author, of the identity that posts, and of the person publishing. */
  author: string;
  sender: string;
  publisher: string | null;
  /** The person asked for a comment. */
  commentOnly: boolean;
}

export interface EventChoice {
  event: ReviewEvent;
  /** Why the rules make it a comment, whatever the person asks for. */
  loweredBecause: string[];
}

export function chooseEvent(facts: EventFacts): EventChoice {
  const wanted = VERDICT_EVENTS[facts.verdict.outcome];
  const loweredBecause = [
    ...(wanted === "COMMENT" ? [] : reasonsToOnlyComment(facts)),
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

function reasonsNotToApprove({ verdict, stale, author, publisher }: EventFacts): string[] {
  return [
    stale && "The pull request has changed since this review, so an approval would cover code that nobody read.",
    verdict.nothingRead && "No file was read, so there is nothing to approve.",
    publisher === null &&
      "Your GitHub login is not known, so this could be your own pull request. Set it in Settings → Connections to approve.",
    publisher !== null && isSameLogin(author, publisher) && "You wrote this pull request, so you cannot approve it.",
  ].filter((reason) => reason !== false);
}
