"use client";

import type { MouseEvent, ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { CodeChange } from "@/components/review/code-change";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import type { DraftComment } from "@/lib/review/draft-comment";
import { useBoxes } from "./use-boxes";
import { useRestoreDraft } from "./use-restore-draft";

const UNDO_MS = 10_000;

interface DraftCardProps {
  draft: DraftComment;
  /** Such as `line 4`. */
  place: string;
  /** It stands under its lines, and need not quote them. */
  besideCode: boolean;
  /** Null where it cannot be made one. */
  onMakeFinding: (() => void) | null;
}

export function DraftCard({ draft, place, besideCode, onMakeFinding }: DraftCardProps): ReactNode {
  const { id, anchor, body, originalCode, suggestedCode } = draft;
  const { pull } = usePull();
  const boxes = useBoxes();
  const remove = useCommand("deleteDraftComment", { changeOf: () => ({ sort: "drafts" }) });
  const restore = useRestoreDraft();

  async function onDelete({ currentTarget }: MouseEvent): Promise<void> {
    currentTarget.closest<HTMLElement>(".diff-viewer")?.focus({ preventScroll: true });
    await remove.mutateAsync({ commentId: id });
    const onClick = (): void => void restore(draft).catch(() => boxes.open(draft));
    toast("Draft deleted", { duration: UNDO_MS, action: { label: "Undo", onClick } });
  }

  return (
    <article
      aria-label={`Draft on ${place}`}
      className="flex flex-col gap-2 rounded-md border border-dashed border-line-strong px-3 py-2"
    >
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
        <Badge tone="info">Draft</Badge>
        {draft.outdated && (
          <Badge tone="warning">{anchor.commitSha === pull.headSha ? "On newer code" : "Outdated"}</Badge>
        )}
        <span>On {place}. Only you see it until you publish.</span>
      </div>
      {body && <Markdown>{body}</Markdown>}
      {(suggestedCode !== null || !besideCode) && (
        <CodeChange place={{ lines: draft.lines ?? anchor.lines, originalCode, suggestedCode }} />
      )}
      <div className="-ml-2 flex flex-wrap">
        <Button size="sm" variant="ghost" onClick={() => boxes.open(draft)}>
          Edit
        </Button>
        <Button
          size="sm"
          variant="ghost"
          loading={remove.isPending}
          onClick={(event) => onDelete(event).catch(() => {})}
        >
          Delete
        </Button>
        {onMakeFinding && (
          <Button size="sm" variant="ghost" onClick={onMakeFinding}>
            Make it a finding
          </Button>
        )}
      </div>
    </article>
  );
}
