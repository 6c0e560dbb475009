"use client";

import { Check, GitPullRequest, GitPullRequestDraft } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { StaleRowActions } from "@/components/rereview/stale-row-actions";
import { PassStatusBadge } from "@/components/review-badges/pass-status-badge";
import { PriorityCounts } from "@/components/review-badges/priority-badge";
import { VerdictBadge } from "@/components/review-badges/verdict-badge";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";
import { RowNotes } from "./row-notes";
import { rowHref } from "./use-row-cursor";

interface PullRowProps {
  row: InboxRow;
  current: boolean;
  onFocus(id: string): void;
  /** Only for a row that is the reader's turn. */
  onDone?(row: InboxRow): void;
}

export const PullRow = memo(function PullRow({ row, current, onFocus, onDone }: PullRowProps): ReactNode {
  const Icon = row.draft ? GitPullRequestDraft : GitPullRequest;
  return (
    <li className="flex border-b max-lg:flex-col">
      <Link
        id={row.id}
        href={rowHref(useWorkspace(), row)}
        onFocus={() => onFocus(row.id)}
        className={cn(
          "flex min-w-0 flex-1 scroll-mt-8 gap-2.5 px-4 py-2.5 outline-hidden hover:bg-subtle md:px-6",
          "focus-visible:bg-hover focus-visible:shadow-[inset_2px_0_var(--color-accent)]",
          current && "bg-hover hover:bg-hover",
        )}
      >
        <Icon aria-hidden className="mt-0.5 size-4 shrink-0 p-px text-muted" />
        <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1 md:gap-y-0.5">
          <span className="flex min-w-0 basis-full gap-x-2.5 gap-y-0.5 max-md:flex-col md:flex-1 md:basis-0 md:items-baseline">
            <span className="font-medium max-md:line-clamp-2 max-md:wrap-anywhere md:truncate">{row.title}</span>
            <span className="shrink-0 truncate text-xs text-muted md:max-w-2/5">
              {`${row.owner}/${row.repo}#${row.number} · ${row.author}`}
            </span>
          </span>
          <ReviewState row={row} />
          <RowNotes row={row} />
          {row.problem && (
            <span className="line-clamp-2 basis-full order-2 text-xs/4.5 text-danger">{row.problem}</span>
          )}
        </span>
        <RelativeTime short date={row.since} className="w-8 shrink-0 text-right text-xs/5 text-muted" />
      </Link>
      {row.stage === "stale" && <StaleRowActions row={row} />}
      {onDone && (
        <div className="flex items-center max-lg:pb-2.5 max-lg:pl-10.5 md:max-lg:pl-12.5 lg:pr-4 lg:pl-1">
          <Button size="sm" aria-label={`Done with ${row.title}`} onClick={() => onDone(row)}>
            <Check aria-hidden />
            Done
          </Button>
        </div>
      )}
    </li>
  );
});

function ReviewState({ row: { stage, status, verdict, draft } }: { row: InboxRow }): ReactNode {
  const showsVerdict = verdict && stage !== "failed" && stage !== "running";
  return (
    <>
      {draft && <Badge>Draft</Badge>}
      {showsVerdict && <PriorityCounts counts={verdict.counts} className="max-md:order-1" />}
      {showsVerdict && (
        <span className="flex justify-end md:min-w-15">
          <VerdictBadge verdict={verdict} stale={stage === "stale"} />
        </span>
      )}
      {!showsVerdict && status && <PassStatusBadge status={stage === "failed" ? "failed" : status} />}
    </>
  );
}
