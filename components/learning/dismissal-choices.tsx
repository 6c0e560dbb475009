import { Check, GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { labelOf } from "@/components/review/labels";
import { Button } from "@/components/ui/button";
import { DISMISS_REASONS, type Finding } from "@/lib/review/finding";
import { dismissalOf } from "@/lib/review/triage";
import type { Learning } from "./use-learning";

/** The reasons for a dismissal, and the offer to make a rule of it. */
export function DismissalChoices({ finding, learning }: { finding: Finding; learning: Learning }): ReactNode {
  const given = dismissalOf(finding)?.reason;
  return (
    <div role="group" aria-label="Why was it dismissed?" className="flex flex-wrap items-center gap-1.5">
      <span aria-hidden className="mr-0.5 text-muted">
        Why?
      </span>
      {DISMISS_REASONS.map((reason) => (
        <Button
          key={reason}
          size="sm"
          aria-pressed={reason === given}
          className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
          onClick={() => learning.explain(finding.id, reason === given ? null : reason)}
        >
          {labelOf(reason)}
        </Button>
      ))}
      {learning.ruleOf(finding.id) ? (
        <span className="flex h-7 items-center gap-1.5 px-2 text-success">
          <Check aria-hidden className="size-3.5" /> Remembered
        </span>
      ) : (
        <Button size="sm" variant="ghost" onClick={() => learning.remember(finding)}>
          <GraduationCap aria-hidden />
          Remember this
        </Button>
      )}
    </div>
  );
}
