"use client";

import { MessageSquare, MessageSquarePlus, PencilLine } from "lucide-react";
import type { ReactNode } from "react";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/util/format";
import { countRemarks, type Remark } from "./remarks";
import type { Remarks } from "./use-remarks";

export function CommentButton({ onClick }: { onClick(): void }): ReactNode {
  return (
    <Button size="sm" onClick={onClick}>
      <MessageSquarePlus aria-hidden />
      Comment
      <ShortcutKeys id="comment" className="-mr-1 max-sm:hidden" />
    </Button>
  );
}

/** For a row of the file list. */
export function RemarkCounts({ remarks }: { remarks: Remark[] }): ReactNode {
  const { thread, draft } = countRemarks(remarks);
  const counts = [
    { count: thread, noun: "thread", icon: MessageSquare, tone: "neutral" },
    { count: draft, noun: "draft", icon: PencilLine, tone: "info" },
  ] as const;
  return counts.map(
    ({ count, noun, icon, tone }) =>
      count > 0 && (
        <Badge key={noun} tone={tone} icon={icon} title={plural(count, noun)} className="relative h-4.5 px-1">
          <span aria-hidden>{count}</span>
          <span className="sr-only">{plural(count, noun)}</span>
        </Badge>
      ),
  );
}

export function RemarksProblem({ problem, retry }: Pick<Remarks, "problem" | "retry">): ReactNode {
  if (!problem) return null;
  const action = retry && (
    <Button size="sm" onClick={retry}>
      Try again
    </Button>
  );
  return (
    <Notice tone="warning" action={action} className="rounded-none border-x-0 border-b-0 px-4 sm:px-6">
      Some threads or drafts may be missing here. {problem}
    </Notice>
  );
}
