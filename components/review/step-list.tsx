import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { isReviewing, type PassStatus } from "@/lib/review/pass";
import type { ReviewView, StepView } from "@/lib/services/reviews/get-review";
import { WorkIcon } from "./work-icon";

export function StepList({ review: { steps, pass } }: { review: ReviewView }): ReactNode {
  return (
    <ol aria-label="Steps" className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
      {steps.map(({ id, title, status, note }, index) => (
        <li key={id} className={cn("flex items-center gap-1.5", status === "running" ? "font-medium" : "text-muted")}>
          {index > 0 && <span aria-hidden className="mr-1 h-px w-5 bg-line-strong max-sm:hidden" />}
          <WorkIcon state={wasInterrupted(status, pass.status) ? "stopped" : status} />
          {title}
          {status === "running" && note && <span className="font-normal text-muted tabular-nums">{note}</span>}
        </li>
      ))}
    </ol>
  );
}

/** A cancelled pass stores the steps that were under way as failed. */
function wasInterrupted(step: StepView["status"], pass: PassStatus): boolean {
  return step === "running" ? !isReviewing(pass) : step === "failed" && pass === "cancelled";
}
