"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Skeleton } from "@/components/ui/skeleton";
import { groupBy } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import { ConversationNotices } from "./conversation-notices";
import { TimelineEntry, TimelineThreads } from "./timeline-entry";
import { useConversation } from "./use-conversation";

/** Earlier entries wait for a click, unless they hold a thread that is not resolved. */
const NEWEST_SHOWN = 40;

export function Timeline(): ReactNode {
  const { data, error } = useConversation();
  const [showsAll, setShowsAll] = useState(false);
  const { timeline = [], threads = [], readAt, problem } = data ?? {};

  const reviewIds = new Set<string | null>(timeline.filter(({ kind }) => kind === "review").map(({ id }) => id));
  const threadsOf = groupBy(threads, ({ reviewId }) => (reviewIds.has(reviewId) ? reviewId : null));
  const entries = timeline.map((item) => ({ item, threads: (item.kind === "review" && threadsOf.get(item.id)) || [] }));
  const shown = entries.filter(
    (entry, index) =>
      showsAll || index >= entries.length - NEWEST_SHOWN || entry.threads.some(({ resolved }) => !resolved),
  );
  const unresolved = threads.filter(({ resolved }) => resolved === false).length;

  return (
    <section aria-label="Conversation">
      <h2 className="border-y px-4 py-3 font-medium sm:px-6">
        Conversation{" "}
        {unresolved > 0 && (
          <span className="ml-1 font-normal text-muted tabular-nums">{plural(unresolved, "unresolved thread")}</span>
        )}
      </h2>
      <div className="flex max-w-3xl flex-col gap-3 px-4 py-4 sm:px-6">
        <ConversationNotices />
        {!readAt && !problem && !error && <Skeleton className="w-1/2" />}
        {shown.length < entries.length && (
          <Button className="self-start" onClick={() => setShowsAll(true)}>
            Show {plural(entries.length - shown.length, "earlier entry", "earlier entries")}
          </Button>
        )}
        <ol className="flex flex-col gap-3 empty:hidden">
          {shown.map((entry) => (
            <TimelineEntry key={`${entry.item.kind} ${entry.item.id}`} {...entry} />
          ))}
        </ol>
        <TimelineThreads threads={threadsOf.get(null) ?? []} />
        {readAt && !problem && threads.length === 0 && !timeline.some((item) => "body" in item) && (
          <p className="text-muted">Nobody has commented or reviewed yet.</p>
        )}
      </div>
    </section>
  );
}
