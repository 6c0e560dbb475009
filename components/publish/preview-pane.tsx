"use client";

import { memo, useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Spinner } from "@/components/ui/spinner";
import type { ReviewComment } from "@/lib/github/types";
import type { ReplyWrite, Write } from "@/lib/review/publish/write";
import { shortSha } from "@/lib/util/format";
import { EVENT_LABELS } from "./event-labels";

const VIEWS = [
  { value: "rendered", label: "Rendered" },
  { value: "raw", label: "Markdown" },
] as const;
type View = (typeof VIEWS)[number]["value"];

/** @param behind the draft has changed, and the preview is about to follow */
export function PreviewPane({ writes, behind }: { writes: Write[]; behind: boolean }): ReactNode {
  const [view, setView] = useState<View>("rendered");
  return (
    <section aria-label="Preview" aria-busy={behind} className="flex min-h-0 flex-col gap-2">
      <div className="flex items-center justify-between gap-2">
        <p className="flex items-center gap-2 font-medium">What GitHub will get {behind && <Spinner />}</p>
        <SegmentedControl<View> label="Show as" options={VIEWS} value={view} onChange={setView} />
      </div>
      <div
        tabIndex={0}
        role="group"
        aria-label="Text to be sent"
        className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto rounded-md border bg-subtle p-3 *:shrink-0"
      >
        {writes.length === 0 && <p className="text-muted">Nothing yet. Write a note, or comment on a line in Files.</p>}
        {writes.map((write, index) => (
          <WritePreview key={write.key} write={write} index={index} view={view} />
        ))}
      </div>
    </section>
  );
}

const WritePreview = memo(function WritePreview(props: { write: Write; index: number; view: View }): ReactNode {
  const { write, index, view } = props;
  if (write.kind === "comment") return <FollowUp number={index} body={write.body} view={view} />;
  if (write.kind === "dismissal") {
    return <Post heading={`Withdraws our earlier ${write.withdraws}`} body={write.body} view={view} />;
  }
  if (write.kind === "reply") {
    return (
      <Post
        heading={
          <>
            Replies on <ThreadLink thread={write.thread} />
          </>
        }
        body={write.body}
        view={view}
      />
    );
  }
  if (write.kind === "resolution") {
    return (
      <p className={`${POST} ${POST_HEADING}`}>
        {write.resolved ? "Resolves" : "Unresolves"} <ThreadLink thread={write.thread} />, where permitted
      </p>
    );
  }
  const { label, tone } = EVENT_LABELS[write.event];
  const heading = (
    <>
      <Badge tone={tone}>{label}</Badge> on <span className="font-mono">{shortSha(write.commitId)}</span>
    </>
  );
  return (
    <>
      <Post heading={heading} body={write.body} view={view} />
      {write.comments.map((comment, position) => (
        <Post key={position} heading={<Place comment={comment} />} body={comment.body} view={view} />
      ))}
    </>
  );
});

function ThreadLink({ thread }: Pick<ReplyWrite, "thread">): ReactNode {
  return (
    <a href={thread.url} target="_blank" rel="noopener noreferrer" className="underline hover:text-fg">
      our thread on <span className="font-mono">{thread.path}</span>
    </a>
  );
}

function Place({ comment: { path, start_line, line, side } }: { comment: ReviewComment }): ReactNode {
  return (
    <span className="font-mono">
      {path}:{start_line ? `${start_line}–${line}` : line}
      {side === "LEFT" && " (deleted)"}
    </span>
  );
}

const POST = "rounded-md border bg-canvas";
const POST_HEADING = "px-3 py-1.5 text-xs/5 wrap-anywhere text-muted";

function Post({ heading, body, view }: { heading: ReactNode; body: string; view: View }): ReactNode {
  return (
    <article className={POST}>
      <p className={POST_HEADING}>{heading}</p>
      <Text body={body} view={view} />
    </article>
  );
}

/** Each holds up to 65,536 characters, so it is rendered only once it is opened. */
function FollowUp({ number, body, view }: { number: number; body: string; view: View }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className={POST} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={POST_HEADING}>Follow-up comment {number}</summary>
      {open && <Text body={body} view={view} />}
    </details>
  );
}

function Text({ body, view }: { body: string; view: View }): ReactNode {
  if (view === "rendered") return <Markdown className="border-t p-3">{body}</Markdown>;
  return <pre className="border-t p-3 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">{body}</pre>;
}
