import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ReceivedReview as Review } from "@/lib/sample/github";

const STATES: Record<Review["state"], { label: string; tone: Tone }> = {
  APPROVED: { label: "Approved", tone: "success" },
  CHANGES_REQUESTED: { label: "Changes requested", tone: "danger" },
  COMMENTED: { label: "Commented", tone: "neutral" },
  DISMISSED: { label: "Dismissed", tone: "neutral" },
  PENDING: { label: "Pending", tone: "neutral" },
};

export function ReceivedReview({ review }: { review: Review }): ReactNode {
  const { label, tone } = STATES[review.state];
  return (
    <article id={`pullrequestreview-${review.id}`} className="flex flex-col gap-3 p-4">
      <p className="flex flex-wrap items-center gap-2 text-muted">
        <Badge tone={tone}>{label}</Badge>
        <span>
          by <span className="font-medium text-fg">{review.author}</span> on <code>{review.commitId.slice(0, 7)}</code>
        </span>
        <RelativeTime date={review.createdAt} />
      </p>
      <Markdown>{review.body}</Markdown>
      {review.comments.map(({ id, path, start_line, line, body }) => (
        <div key={id} className="rounded-md border">
          <p className="border-b bg-subtle px-3 py-1.5 font-mono text-xs wrap-anywhere">
            {path}:{start_line ? `${start_line}-${line}` : line}
          </p>
          <Markdown className="p-3">{body}</Markdown>
        </div>
      ))}
    </article>
  );
}
