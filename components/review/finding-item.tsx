"use client";

import { memo, useEffect, useRef, type ReactNode } from "react";
import { ProofBadge } from "@/components/cases/replay-badge";
import { ProgressMark } from "@/components/rereview/progress-mark";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { CodeSpans } from "@/components/ui/code-spans";
import { Markdown } from "@/components/ui/markdown";
import { isLive, type Finding } from "@/lib/review/finding";
import { nameOf } from "@/lib/util/paths";
import { FindingDetail, type FindingSetting } from "./finding-detail";
import { FindingStatus } from "./finding-status";
import { labelOf, placeLabel } from "./labels";
import { useTriage } from "./triage-context";

interface FindingItemProps {
  finding: Finding;
  setting: FindingSetting;
}

/** One line that opens to the whole finding. Up front in the list, it also says what breaks and the fix. */
export function FindingItem({ finding, setting }: FindingItemProps): ReactNode {
  const { selection, isRereview, concessions } = useTriage();
  const { id, open, turn, toggle, claimFocus } = selection;
  const selected = id === finding.id;
  const expanded = selected && open;
  const hasGist = setting === "list" && !expanded && finding.upFront && isLive(finding);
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
        "@container relative -outline-offset-1 outline-accent first:rounded-t-[inherit] last:rounded-b-[inherit] has-[>:focus-visible]:outline-1",
        hasGist && "hover:bg-subtle",
        selected && "bg-subtle shadow-[inset_2px_0_var(--color-accent)]",
      )}
    >
      <button
        ref={button}
        type="button"
        aria-expanded={expanded}
        onClick={() => toggle(finding.id)}
        className={cn(
          "flex w-full items-start gap-2.5 px-4 py-2 text-left outline-none sm:px-6",
          hasGist ? "after:absolute after:inset-0" : "hover:bg-subtle",
        )}
      >
        <Summary
          finding={finding}
          expanded={expanded}
          hasGist={hasGist}
          placed={setting === "line"}
          isRereview={isRereview}
          isConceded={concessions.of(finding) !== undefined}
        />
      </button>
      {hasGist && <Gist finding={finding} />}
      {expanded && <FindingDetail finding={finding} setting={setting} />}
    </article>
  );
}

/** A reviewer's fix is the last part of the body. Each part is cut on its own, so that a long problem cannot hide the fix. */
function Gist({ finding: { body, confirmations } }: { finding: Finding }): ReactNode {
  if (!body) return null;
  const fixAt = body.lastIndexOf("\n\n**Fix:**");
  return (
    <div className="flex max-w-4xl flex-col gap-1 px-4 pb-3 text-fg/80 sm:pr-6 sm:pl-15">
      <Markdown className="line-clamp-3 max-h-40">{fixAt < 0 ? body : body.slice(0, fixAt)}</Markdown>
      {fixAt >= 0 && <Markdown className="line-clamp-2 max-h-40">{body.slice(fixAt)}</Markdown>}
      {confirmations.map(
        ({ author, correction }) =>
          correction && (
            <p key={author.id} className="line-clamp-2 wrap-anywhere">
              <span className="font-medium text-warning">Correction by {author.name}:</span>{" "}
              <CodeSpans text={correction} />
            </p>
          ),
      )}
    </div>
  );
}

interface SummaryProps {
  finding: Finding;
  expanded: boolean;
  hasGist: boolean;
  /** It stands at its line, and need not name it. */
  placed: boolean;
  isRereview: boolean;
  isConceded: boolean;
}

const Summary = memo(function Summary(props: SummaryProps): ReactNode {
  const { finding, expanded, hasGist, placed, isRereview, isConceded } = props;
  const { priority, title, kind, path, lines } = finding;
  return (
    <>
      <PriorityBadge priority={priority} />
      <span
        className={cn(
          "min-w-0 flex-1",
          expanded || hasGist ? "font-medium wrap-anywhere" : "truncate",
          !isLive(finding) && "text-muted line-through decoration-muted/60",
        )}
      >
        <CodeSpans text={title} />
      </span>
      {finding.proof && finding.proof.label !== "blocked" && isLive(finding) && <ProofBadge proof={finding.proof} />}
      {isConceded && <Badge tone="warning">Conceded</Badge>}
      {isRereview && <ProgressMark finding={finding} />}
      {!expanded && kind !== "bug" && (
        <span className="shrink-0 text-xs/5 text-muted @max-3xl:hidden">{labelOf(kind)}</span>
      )}
      {path !== null && !expanded && !placed && (
        <span title={placeLabel(finding)} className="max-w-48 truncate font-mono text-xs/5 text-muted @max-xl:hidden">
          {placeLabel({ path: nameOf(path), lines })}
        </span>
      )}
      <FindingStatus finding={finding} />
    </>
  );
});
