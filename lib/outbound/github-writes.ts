import type { GitHub, PullRef } from "@/lib/github/types";
import { writeKeyOf } from "@/lib/review/publish/markers";
import type { Write } from "@/lib/review/publish/write";

export interface Receipt {
  url: string | null;
}

export interface Destination {
  gitHub: GitHub;
  pull: PullRef;
}

/** Sends it once. */
export async function sendWrite({ gitHub, pull }: Destination, write: Write): Promise<Receipt> {
  if (write.kind === "review") return { url: (await gitHub.createReview(pull, write)).htmlUrl };
  if (write.kind === "comment") return { url: (await gitHub.createIssueComment(pull, write.body)).htmlUrl };
  await gitHub.dismissReview(pull, write.reviewId, write.body);
  return { url: null };
}

/** Null proves nothing: GitHub's lists can lag behind its writes. */
export async function findWrite({ gitHub, pull }: Destination, write: Write, sender: string): Promise<Receipt | null> {
  if (write.kind === "dismissal") {
    const review = (await gitHub.listReviews(pull)).find(({ id }) => id === write.reviewId);
    return review?.state === "DISMISSED" ? { url: null } : null;
  }
  const posts = write.kind === "review" ? await gitHub.listReviews(pull) : await gitHub.listIssueComments(pull);
  const post = posts.find((candidate) => writeKeyOf(candidate, sender) === write.key);
  return post ? { url: post.htmlUrl } : null;
}
