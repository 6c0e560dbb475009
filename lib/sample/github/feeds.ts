import type { ReceivedComment, Repo } from "./state";

export interface FeedComment extends ReceivedComment {
  /** As the API's paths call it: in the conversation, or inline. */
  kind: "issues" | "pulls";
  url: string;
  replyTo?: number;
}

/** Every comment on the repository's pull requests, oldest first. */
export function commentsIn({ pulls }: Repo, repoUrl: string): FeedComment[] {
  const all = pulls.flatMap(({ number, issueComments, reviews, replies }): FeedComment[] => {
    const page = `${repoUrl}/pull/${number}`;
    const inline = reviews
      .filter(({ state }) => state !== "PENDING")
      .flatMap(({ author, createdAt, comments }) => comments.map(({ id, body }) => ({ id, body, author, createdAt })));
    return [
      ...issueComments.map((it) => ({ ...it, kind: "issues" as const, url: `${page}#issuecomment-${it.id}` })),
      ...[...inline, ...replies].map((it) => ({ ...it, kind: "pulls" as const, url: `${page}#discussion_r${it.id}` })),
    ];
  });
  return all.sort((a, b) => a.createdAt.localeCompare(b.createdAt) || a.id - b.id);
}
