import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ReceivedReview as Review, ReceivedThread } from "@/lib/sample/github";
import { shortSha } from "@/lib/util/format";

const STATES: Record<Review["state"], { label: string; tone: Tone }> = {
  APPROVED: { label: "Approved", tone: "success" },
  CHANGES_REQUESTED: { label: "Changes requested", tone: "danger" },
  COMMENTED: { label: "Commented", tone: "neutral" },
  DISMISSED: { label: "Dismissed", tone: "neutral" },
  PENDING: { label: "Pending", tone: "neutral" },
};

export function ReceivedReview({ review, threads }: { review: Review; threads: ReceivedThread[] }): ReactNode {
  const { label, tone } = STATES[review.state];
  return (
    <article id={`pullrequestreview-${review.id}`} className="flex flex-col gap-3 p-4">
      <p className="flex flex-wrap items-center gap-2 text-muted">
        <Badge tone={tone}>{label}</Badge>
        <span>
          by <span className="font-medium text-fg">{review.author}</span> on <code>{shortSha(review.commitId)}</code>
        </span>
        <RelativeTime date={review.createdAt} />
      </p>
      <Markdown>{review.body}</Markdown>
      {threads
        .filter((thread) => review.comments.some(({ id }) => id === thread.id))
        .map((thread) => (
          <Thread key={thread.id} thread={thread} />
        ))}
    </article>
  );
}

function Thread({ thread }: { thread: ReceivedThread }): ReactNode {
  const { id, path, start_line, line, body, resolved, replies } = thread;
  return (
    <div id={`discussion_r${id}`} className="divide-y rounded-md border">
      <p className="flex items-center justify-between gap-2 bg-subtle px-3 py-1.5">
        <span className="font-mono text-xs wrap-anywhere">
          {path}:{start_line ? `${start_line}-${line}` : line}
        </span>
        {resolved && <Badge tone="success">Resolved</Badge>}
      </p>
      <Markdown className="p-3">{body}</Markdown>
      {replies.map((reply) => (
        <div key={reply.id} className="flex flex-col gap-1 p-3">
          <p className="text-xs text-muted">
            {reply.author} replied <RelativeTime date={reply.createdAt} />
          </p>
          <Markdown>{reply.body}</Markdown>
        </div>
      ))}
    </div>
  );
}
