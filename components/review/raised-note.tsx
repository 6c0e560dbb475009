"use client";

import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { ThreadCard } from "@/components/conversation/thread-card";
import { useThread } from "@/components/conversation/use-conversation";
import { Fold } from "@/components/ui/fold";
import { isLive, isSerious, type Finding, type RaisedIn } from "@/lib/review/finding";

/** The post in which a person has raised or defended a finding, and what follows from it. */
export function RaisedNote({ finding }: { finding: Finding }): ReactNode {
  const { raisedIn } = finding;
  return raisedIn && <Note finding={finding} raisedIn={raisedIn} />;
}

function Note({ finding, raisedIn }: { finding: Finding; raisedIn: RaisedIn }): ReactNode {
  const { threadId, author, canWrite, url, excerpt } = raisedIn;
  const thread = useThread(threadId);
  return (
    <div className="flex gap-2 text-muted">
      <MessageSquare aria-hidden className="mt-[3px] size-3.5 shrink-0" />
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
        <p>
          <a href={url} target="_blank" rel="noopener noreferrer" className="link">
            Raised or defended by {author}
          </a>
          {canWrite ? ", who can write to the repository." : ", who is not known to have write access."}
          {isLive(finding) && (canWrite ? " It starts unticked when you publish." : " That holds nothing back.")}
        </p>
        <blockquote className="border-l-2 pl-2.5 whitespace-pre-wrap text-fg">{excerpt}</blockquote>
        {/* The thread that publishing it began is shown further down. */}
        {thread && thread.findingId !== finding.id && (
          <Fold summary="The whole thread">
            <div className="mt-1 text-fg">
              <ThreadCard thread={thread} />
            </div>
          </Fold>
        )}
        {isSerious(finding) && isLive(finding) && (
          <p className="text-warning">
            As a {finding.priority} it still counts in the verdict, until it is dismissed or resolved.
          </p>
        )}
      </div>
    </div>
  );
}
