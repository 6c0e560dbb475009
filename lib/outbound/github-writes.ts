import { z } from "zod";
import { logger } from "@/lib/config/logger";
import type { Activity } from "@/lib/github/activity";
import { ownCheckSchema } from "@/lib/github/check-runs";
import type { GitHub } from "@/lib/github/github";
import { GitHubError } from "@/lib/github/github-error";
import type { Posted, PullRef, ReviewThread } from "@/lib/github/types";
import { writeKeyOf } from "@/lib/review/publish/markers";
import { inlineCommentSchema, type Write } from "@/lib/review/publish/write";
import { commitWriteSchema, findCommit, sendCommit } from "./commit-patch";

/** What is written outside any publication: by the bot itself, by a person in a thread, or to deliver a fix. */
export const noteWriteSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("comment"), key: z.string(), body: z.string() }),
  z.object({
    kind: z.literal("reply"),
    key: z.string(),
    body: z.string(),
    thread: z.object({ commentId: z.number() }),
  }),
  z.object({
    kind: z.literal("resolution"),
    key: z.string(),
    resolved: z.boolean(),
    thread: z.object({ commentId: z.number() }),
  }),
  ownCheckSchema.extend({ kind: z.literal("check"), key: z.string() }),
  commitWriteSchema,
  z.object({
    kind: z.literal("suggestions"),
    key: z.string(),
    commitId: z.string(),
    body: z.string(),
    comments: z.array(inlineCommentSchema),
    /** Has the whole patch, for a review without `comments`. */
    plainBody: z.string(),
  }),
]);
export type NoteWrite = z.infer<typeof noteWriteSchema>;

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
    case "suggestions": {
      const review = { commitId: write.commitId, event: "COMMENT" } as const;
      const posted = await gitHub
        .createReview(pull, { ...review, body: write.body, comments: write.comments })
        .catch((error: unknown) => {
          if (!(error instanceof GitHubError) || error.fault !== "anchor_refused") throw error;
          return gitHub.createReview(pull, { ...review, body: write.plainBody, comments: [] });
        });
      return { url: posted.htmlUrl };
    }
    case "commit":
      return { url: await sendCommit(destination, write) };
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
    case "suggestions":
      return among(await gitHub.listReviews(pull));
    case "commit": {
      const url = await findCommit(destination, write);
      return url === null ? null : { url };
    }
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

/** Reacts with 👀. GitHub keeps one such reaction, so it needs no marker, and a failure stops nothing. */
export async function acknowledge({ gitHub, pull }: Destination, activity: Activity): Promise<void> {
  await gitHub.addEyes(pull, activity).catch((err: unknown) => logger.warn({ err }, "Could not react on GitHub"));
}
