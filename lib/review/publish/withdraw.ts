import type { PostedReview } from "@/lib/github/types";
import type { Verdict } from "@/lib/review/verdict";
import { writeKeyOf } from "./markers";

/** Our earlier approvals and change requests that this verdict no longer backs. A review made by hand is never ours. */
export function reviewsToWithdraw(
  reviews: PostedReview[],
  sender: string,
  { outcome, incomplete }: Pick<Verdict, "outcome" | "incomplete">,
): PostedReview[] {
  return reviews.filter((review) => {
    if (writeKeyOf(review, sender) === null) return false;
    if (review.state === "APPROVED") return outcome !== "ship";
    return review.state === "CHANGES_REQUESTED" && outcome !== "block" && !incomplete;
  });
}
