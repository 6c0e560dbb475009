"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { settingsHref } from "@/components/links";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { ReviewerRole } from "@/lib/review/levels";
import type { ReviewView } from "@/lib/services/reviews/get-review";
import { plural } from "@/lib/util/format";

/** Whether it was the review's budget that last stopped this reviewer. */
export function ranOutOfBudget({ agentRuns }: ReviewView, role: ReviewerRole): boolean {
  const failures = agentRuns.flatMap(({ agent, task, outcome }) =>
    agent === role && task === "review" && outcome?.status === "failed" ? outcome : [],
  );
  return failures.at(-1)?.cause === "budget";
}

/** One notice for all the reviewers that the budget stopped. */
export function BudgetNotice({ review, action }: { review: ReviewView; action: ReactNode }): ReactNode {
  const workspace = useWorkspace();
  const unread = review.coverage?.files.filter(({ state }) => state === "unreviewed").length ?? 0;
  return (
    <Notice tone="warning" title={`The budget ran out with ${plural(unread, "file")} still to read`} action={action}>
      Continue reviews only the rest, and may spend the{" "}
      <Link href={settingsHref(workspace)} className="link">
        workspace’s budget
      </Link>{" "}
      once more.
    </Notice>
  );
}
