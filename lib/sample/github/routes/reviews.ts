import { z } from "zod";
import { signedIn } from "@/lib/sample/github/access";
import { pullHeadRef } from "@/lib/sample/github/git";
import { readRef } from "@/lib/sample/github/refs";
import { notFound, paged, unprocessable } from "@/lib/sample/github/replies";
import { nextId, timestamp, postNodeId, type ReceivedReview } from "@/lib/sample/github/state";
import { checkReview, DraftReview } from "./review-rules";
import { parseBody, pullRoute, userJson, type PullExchange } from "./route";

const STATE_AFTER = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" } as const;

export const listReviews = pullRoute("GET", "/pulls/:number/reviews", (exchange) => {
  const ofReplies = exchange.pull.replies.map(({ reviewId, author, createdAt, commitId }): ReceivedReview => {
    return { id: reviewId, author, createdAt, commitId, body: "", event: "COMMENT", state: "COMMENTED", comments: [] };
  });
  const reviews = [...visibleReviews(exchange), ...ofReplies].sort((a, b) => a.id - b.id);
  return paged(
    exchange,
    reviews.map((review) => reviewJson(exchange, review)),
  );
});

export const createReview = pullRoute("POST", "/pulls/:number/reviews", async (exchange) => {
  const { state, pull, gitDir } = exchange;
  const author = signedIn(exchange.caller).login;
  const draft = parseBody(DraftReview, exchange.body);
  const commitId = draft.commit_id ?? (await readRef(gitDir, pullHeadRef(pull.number)));
  await checkReview(gitDir, pull, { ...draft, author, commitId });

  const review: ReceivedReview = {
    id: nextId(state),
    author,
    body: draft.body,
    createdAt: timestamp(),
    event: draft.event ?? null,
    state: draft.event ? STATE_AFTER[draft.event] : "PENDING",
    commitId,
    comments: draft.comments.map((comment) => ({ ...comment, id: nextId(state) })),
  };
  pull.reviews.push(review);
  if (draft.event) {
    pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== author);
    pull.updatedAt = review.createdAt;
  }
  return Response.json(reviewJson(exchange, review));
});

export const dismissReview = pullRoute("PUT", "/pulls/:number/reviews/:id/dismissals", (exchange) => {
  const review = findReview(exchange);
  const { message } = parseBody(z.object({ message: z.string().min(1) }), exchange.body);
  if (review.state !== "APPROVED" && review.state !== "CHANGES_REQUESTED") {
    throw unprocessable(`Can not dismiss a ${review.state.toLowerCase()} pull request review`);
  }
  review.state = "DISMISSED";
  review.dismissalMessage = message;
  return Response.json(reviewJson(exchange, review));
});

/** A draft shows to its author only. */
export function visibleReviews({ pull, caller }: PullExchange): ReceivedReview[] {
  return pull.reviews.filter((review) => review.state !== "PENDING" || review.author === caller?.login);
}

function findReview(exchange: PullExchange): ReceivedReview {
  const review = visibleReviews(exchange).find(({ id }) => String(id) === exchange.params.id);
  if (!review) throw notFound();
  return review;
}

function reviewJson({ pullUrl }: PullExchange, review: ReceivedReview): object {
  return {
    id: review.id,
    node_id: postNodeId(review.id),
    user: userJson(review.author),
    body: review.body,
    state: review.state,
    commit_id: review.commitId,
    submitted_at: review.state === "PENDING" ? undefined : review.createdAt,
    html_url: `${pullUrl}#pullrequestreview-${review.id}`,
  };
}
