"use client";

import type { ReactNode } from "react";
import { useStartReview } from "@/components/pull/use-start-review";
import { useCan } from "@/components/shell/viewer";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";
import { RereviewButtons } from "./rereview-buttons";

export function StaleRowActions({ row }: { row: InboxRow }): ReactNode {
  const starter = useStartReview(row);
  if (!useCan("review")) return null;
  return (
    <div
      role="group"
      aria-label={`Review ${row.title} again`}
      className="flex items-center gap-1 max-lg:pb-2.5 max-lg:pl-10.5 md:max-lg:pl-12.5 lg:pr-4 lg:pl-1"
    >
      <RereviewButtons starter={starter} size="sm" />
      {starter.dialog}
    </div>
  );
}
