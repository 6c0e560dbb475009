import type { GitHub } from "@/lib/github/github";
import { GitHubError } from "@/lib/github/github-error";
import type { Posted, PullRef, ReviewThread } from "@/lib/github/types";
import { writeKeyOf } from "@/lib/review/publish/markers";
import type { ReviewWrite, Write } from "@/lib/review/publish/write";
import type { NoteWrite } from "./note-write";

export type AnyWrite = Write | NoteWrite;

/** What GitHub asks for between two writes. */
export const WRITE_GAP_MS = 1000;

export interface Receipt {
  url: string | null;
}

export interface Destination {
  gitHub: GitHub;
  pull: PullRef;
}

/** Sends it once. */
export async function sendWrite(destination: Destination, write: AnyWrite, sender: string): Promise<Receipt> {
  const { gitHub, pull } = destination;
  switch (write.kind) {
    case "review":
      return { url: (await gitHub.createReview(pull, write)).htmlUrl };
    case "comment":
      return { url: (await gitHub.createIssueComment(pull, write.body)).htmlUrl };
    case "reply":
      return { url: (await gitHub.replyToComment(pull, write.thread.commentId, write.body)).htmlUrl };
    case "dismissal":
      await gitHub.dismissReview(pull, write.reviewId, write.body);
      return { url: null };
    case "check": {
      const run = await gitHub.findCheckRun(pull, write, sender);
      // GitHub does not take a conclusion back, so a check that runs again is a new run.
      const reusable = run && (write.conclusion !== null || !run.conclusion);
      await gitHub.saveCheckRun(pull, reusable ? run.id : null, write);
      return { url: null };
    }
    case "resolution": {
      const thread = await threadOf(destination, write.thread.commentId);
      if (!thread) throw new GitHubError("not_found", "GitHub no longer lists it.");
      if (thread.resolved !== write.resolved) await gitHub.setThreadResolved(pull, thread.id, write.resolved);
      return { url: null };
    }
  }
}

/** Null proves nothing: GitHub's lists can lag behind its writes. */
export async function findWrite(destination: Destination, write: AnyWrite, sender: string): Promise<Receipt | null> {
  const { gitHub, pull } = destination;
  const among = (posts: Posted[]): Receipt | null => {
    const post = posts.find((candidate) => writeKeyOf(candidate, sender) === write.key);
    return post ? { url: post.htmlUrl } : null;
  };
  switch (write.kind) {
    case "review":
      return among(await gitHub.listReviews(pull));
    case "comment":
      return among(await gitHub.listIssueComments(pull));
    case "reply":
      return among(await gitHub.listReviewComments(pull));
    case "dismissal": {
      const review = (await gitHub.listReviews(pull)).find(({ id }) => id === write.reviewId);
      return review?.state === "DISMISSED" ? { url: null } : null;
    }
    case "check": {
      const run = await gitHub.findCheckRun(pull, write, sender);
      return run?.output.title === write.title && (run.conclusion ?? null) === write.conclusion ? { url: null } : null;
    }
    case "resolution":
      return (await threadOf(destination, write.thread.commentId))?.resolved === write.resolved ? { url: null } : null;
  }
}

async function threadOf({ gitHub, pull }: Destination, commentId: number): Promise<ReviewThread | undefined> {
  return (await gitHub.listThreads(pull)).find((thread) => thread.commentId === commentId);
}

/** The fallback that GitHub may still accept for a review that it refused; null when there is none. */
export function secondChance(review: ReviewWrite, error: unknown): "without_anchors" | "as_comment" | null {
  if (!(error instanceof GitHubError)) return null;
  if (error.fault === "anchor_refused" && review.comments.length > 0) return "without_anchors";
  return error.fault === "event_refused" && review.event !== "COMMENT" ? "as_comment" : null;
}
