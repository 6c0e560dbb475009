import type { InlineComment, Pull, ReceivedComment } from "./state";

export interface ReceivedThread extends InlineComment {
  author: string;
  resolved: boolean;
  replies: ReceivedComment[];
}

/** One for each inline comment of a submitted review, oldest first. */
export function threadsOf({ reviews, replies, resolvedThreads }: Pull): ReceivedThread[] {
  return reviews
    .filter(({ state }) => state !== "PENDING")
    .flatMap(({ author, comments }) =>
      comments.map((comment) => ({
        ...comment,
        author,
        resolved: resolvedThreads.includes(comment.id),
        replies: replies.filter(({ replyTo }) => replyTo === comment.id),
      })),
    );
}

export function setResolved(pull: Pull, commentId: number, resolved: boolean): void {
  const others = pull.resolvedThreads.filter((id) => id !== commentId);
  pull.resolvedThreads = resolved ? [...others, commentId] : others;
}
