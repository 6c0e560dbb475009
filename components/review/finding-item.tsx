"use client";

import { memo, useEffect, useRef, type ReactNode } from "react";
import { ProofBadge } from "@/components/cases/replay-badge";
import { ProgressMark } from "@/components/rereview/progress-mark";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { cn } from "@/components/ui/cn";
import { isLive, type Finding } from "@/lib/review/finding";
import { nameOf } from "@/lib/review/paths";
import { FindingDetail, type FindingSetting } from "./finding-detail";
import { FindingStatus } from "./finding-status";
import { labelOf, placeLabel } from "./labels";
import { useTriage } from "./triage-context";

interface FindingItemProps {
  finding: Finding;
  setting: FindingSetting;
}

/** One line that opens to the whole finding. */
export function FindingItem({ finding, setting }: FindingItemProps): ReactNode {
  const { selection, isRereview } = useTriage();
  const { id, open, turn, toggle, claimFocus } = selection;
  const selected = id === finding.id;
  const expanded = selected && open;
  const button = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    // The diff viewer remounts a finding when one above it goes, which drops the focus.
    if (selected && (claimFocus(turn) || document.activeElement === document.body))
      button.current?.focus({ preventScroll: true });
  }, [selected, turn, claimFocus]);

  return (
    <article
      aria-label={finding.title}
      aria-current={selected || undefined}
      className={cn(
        "@container -outline-offset-1 outline-accent first:rounded-t-[inherit] last:rounded-b-[inherit] has-[>:focus-visible]:outline-1",
        selected && "bg-subtle shadow-[inset_2px_0_var(--color-accent)]",
      )}
    >
      <button
        ref={button}
        type="button"
        aria-expanded={expanded}
        onClick={() => toggle(finding.id)}
        className="flex w-full items-start gap-2.5 px-4 py-2 text-left outline-none hover:bg-subtle sm:px-6"
      >
        <Summary finding={finding} expanded={expanded} placed={setting === "line"} isRereview={isRereview} />
      </button>
      {expanded && <FindingDetail finding={finding} setting={setting} />}
    </article>
  );
}

interface SummaryProps {
  finding: Finding;
  expanded: boolean;
  /** It stands at its line, and need not name it. */
  placed: boolean;
  isRereview: boolean;
}

const Summary = memo(function Summary({ finding, expanded, placed, isRereview }: SummaryProps): ReactNode {
  const { priority, title, kind, path, lines } = finding;
  return (
    <>
      <PriorityBadge priority={priority} />
      <span
        className={cn(
          "min-w-0 flex-1",
          expanded ? "font-medium wrap-anywhere" : "truncate",
          !isLive(finding) && "text-muted line-through decoration-muted/60",
        )}
      >
        {title}
      </span>
      {finding.proof && finding.proof.label !== "blocked" && isLive(finding) && <ProofBadge proof={finding.proof} />}
      {isRereview && <ProgressMark finding={finding} />}
      {path !== null && !expanded && !placed && (
        <span title={placeLabel(finding)} className="max-w-48 truncate font-mono text-xs/5 text-muted @max-xl:hidden">
          {placeLabel({ path: nameOf(path), lines })}
        </span>
      )}
      {!expanded && <span className="ml-3 w-24 shrink-0 text-xs/5 text-muted @max-3xl:hidden">{labelOf(kind)}</span>}
      <FindingStatus finding={finding} />
    </>
  );
});
