"use client";

import { memo, type ReactNode } from "react";
import { ThreadCard } from "@/components/conversation/thread-card";
import { CodeChange } from "@/components/review/code-change";
import type { DraftComment } from "@/lib/review/draft-comment";
import { CommentBox } from "./comment-box";
import { DraftCard } from "./draft-card";
import { linesLabel, type Remark } from "./remarks";
import { useRemarkFocus } from "./use-remark-focus";

interface RemarkItemProps {
  remark: Remark;
  /** It stands under its lines, and need not quote them. */
  besideCode: boolean;
  /** Null while there is no pass for a finding to belong to. */
  onMakeFinding: ((draft: DraftComment) => void) | null;
}

export const RemarkItem = memo(function RemarkItem(props: RemarkItemProps): ReactNode {
  const ref = useRemarkFocus(props.remark.key);
  return (
    <div ref={ref} tabIndex={-1} className="max-w-4xl rounded-md">
      <Content {...props} />
    </div>
  );
});

function Content({ remark, besideCode, onMakeFinding }: RemarkItemProps): ReactNode {
  if (remark.kind === "thread") return <ThreadCard thread={remark.thread} besideCode={besideCode} keepsFold />;
  const { anchor, originalCode } = remark.kind === "box" ? remark.box : remark.draft;
  const lines = remark.lines ?? anchor.lines;
  const place = linesLabel(lines);
  if (remark.kind === "box") {
    return (
      <div className="flex flex-col gap-2">
        {!besideCode && <CodeChange place={{ lines, originalCode, suggestedCode: null }} />}
        <CommentBox box={remark.box} place={place} />
      </div>
    );
  }
  const { draft } = remark;
  const makeFinding = onMakeFinding && !draft.outdated ? () => onMakeFinding(draft) : null;
  return <DraftCard draft={draft} place={place} besideCode={besideCode} onMakeFinding={makeFinding} />;
}
