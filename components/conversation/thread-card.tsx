"use client";

import { CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCan } from "@/components/shell/viewer";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Fold, FoldButton } from "@/components/ui/fold";
import type { Thread } from "@/lib/review/conversation";
import { plural } from "@/lib/util/format";
import { PostBody, PostHeader } from "./post";
import { pressReply, ThreadActions } from "./thread-actions";

interface ThreadCardProps {
  thread: Thread;
  /** It stands beside its lines, or under a finding that quotes them, and so need not quote them itself. */
  besideCode?: boolean;
  /** Its first post is a finding that the page shows already, and is folded. */
  foldFirstPost?: boolean;
  /** Even though it is neither resolved nor outdated. */
  startsFolded?: boolean;
  /** For the diff, which mounts it anew as it scrolls: it comes back as the person last folded or unfolded it. */
  keepsFold?: boolean;
  className?: string;
}

const chosenFolds = new Map<string, boolean>();

function placeOf({ path, lines, originalLines }: Thread): string {
  const at = lines ?? originalLines;
  return at ? `${path}:${at.start}${at.end > at.start ? `–${at.end}` : ""}` : path;
}

/** A resolved or outdated thread starts folded. It then stays as it is, so that a change never hides what is being read. */
export function ThreadCard(props: ThreadCardProps): ReactNode {
  const { thread, besideCode, foldFirstPost, startsFolded, keepsFold, className } = props;
  const { url, posts, resolved, outdated, excerpt } = thread;
  const chosen = keepsFold ? chosenFolds.get(url) : undefined;
  const [open, setOpen] = useState(chosen ?? (!startsFolded && !resolved && !outdated));
  function toggle(): void {
    if (keepsFold) chosenFolds.set(url, !open);
    setOpen(!open);
  }
  useShortcut("replyToThread", pressReply, { enabled: useCan("publish") });
  const place = placeOf(thread);
  const people = [...new Set(posts.map(({ author }) => author.login))].join(", ");
  return (
    <article
      aria-label={`Thread on ${place}`}
      data-thread={thread.id}
      data-folded={open ? undefined : ""}
      className={cn("min-w-0 rounded-md border bg-canvas font-sans text-sm whitespace-normal text-fg", className)}
    >
      <FoldButton open={open} onClick={toggle} className="w-full px-3 py-1.5">
        <span className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-0.5 text-xs">
          <span className="font-mono wrap-anywhere">{place}</span>
          {resolved && (
            <Badge tone="success" icon={CircleCheck}>
              Resolved
            </Badge>
          )}
          {outdated && <Badge tone="warning">Outdated</Badge>}
          {!open && <span className="wrap-anywhere">{`${plural(posts.length, "comment")} by ${people}`}</span>}
        </span>
      </FoldButton>
      {open && (
        <>
          {excerpt && (!besideCode || outdated) && <Excerpt diff={excerpt} />}
          <ol className="flex flex-col gap-3 border-t px-3 py-2">
            {posts.map((post, index) => (
              <li key={post.id}>
                <PostHeader post={post} />
                {index === 0 && foldFirstPost ? (
                  <Fold summary="The finding as it was published">
                    <PostBody post={post} />
                  </Fold>
                ) : (
                  <PostBody post={post} />
                )}
              </li>
            ))}
          </ol>
          <ThreadActions thread={thread} />
        </>
      )}
    </article>
  );
}

function Excerpt({ diff }: { diff: string }): ReactNode {
  return (
    <pre className="border-t py-1 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere">
      {diff.split("\n").map((line, index) => (
        <span
          key={index}
          className={cn(
            "block px-3",
            line.startsWith("+") && "bg-success-soft",
            line.startsWith("-") && "bg-danger-soft",
          )}
        >
          {line}
        </span>
      ))}
    </pre>
  );
}
