"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { groupBy } from "@/lib/review/group-by";
import type { ReviewerRole } from "@/lib/review/levels";
import { hasVerdict, isBusy, isStale } from "@/lib/review/pass";
import { shortSha } from "@/lib/review/short-sha";
import type { ReviewView } from "@/lib/services/reviews/get-review";
import { BudgetNotice, ranOutOfBudget } from "./budget-notice";

const LIST = new Intl.ListFormat("en-GB");

/** Everything that keeps a pass from being taken at face value. */
export function PassNotices({ review }: { review: ReviewView }): ReactNode {
  const { pass, steps, coverage } = review;
  const { pull, earlierPass } = usePull();
  const canReview = useCan("review");
  const retry = useCommand("retryReview");
  const stopped = pass.status === "failed" || pass.status === "cancelled";
  const owing = hasVerdict(pass.status) ? (coverage?.reviewers.filter(({ problem }) => problem) ?? []) : [];
  const failedReviewers = owing.filter(({ role }) => !ranOutOfBudget(review, role));
  const notes = steps.filter(({ note, status }) => note && (status !== "failed" || !stopped));

  function retryButton(label: "Retry" | "Continue", reviewer?: ReviewerRole): ReactNode {
    if (isBusy(pass.status) || !canReview || pull.state !== "open") return null;
    return (
      <Button
        size="sm"
        aria-label={reviewer && `Retry ${reviewer}`}
        loading={retry.isPending && retry.variables.reviewer === reviewer}
        onClick={() => retry.mutate({ passId: pass.id, reviewer })}
      >
        {label}
      </Button>
    );
  }

  return (
    <>
      {stopped && (
        <Notice
          tone={pass.status === "failed" ? "danger" : "warning"}
          title={pass.status === "failed" ? "The review failed" : "The review was cancelled"}
          action={retryButton("Retry")}
        >
          {pass.problem} {review.ledger.filings.length > 0 && "What it found is incomplete."} Retry goes on from where
          it stopped.
        </Notice>
      )}
      {owing.length > failedReviewers.length && <BudgetNotice review={review} action={retryButton("Continue")} />}
      {[...groupBy(failedReviewers, ({ problem }) => problem)].map(([problem, group]) => {
        const roles = group.map(({ role }) => role);
        const alone = roles.length === 1 ? roles[0] : undefined;
        const title = `The ${LIST.format(roles)} ${alone ? "reviewer" : "reviewers"} did not finish`;
        return (
          <Notice key={problem} tone="danger" title={title} action={retryButton("Retry", alone)}>
            {problem}
          </Notice>
        );
      })}
      {earlierPass === null && isStale(pass, pull) && (
        <Notice tone="warning" title="This review is stale">
          {pass.headSha === pull.headSha
            ? `It was made against ${pass.baseRef}, and the pull request now targets ${pull.baseRef}.`
            : `It read ${shortSha(pass.headSha)}, and the pull request is now at ${shortSha(pull.headSha)}.`}
        </Notice>
      )}
      {notes.map(({ id, title, note }) => (
        <Notice key={id} tone="warning">
          <span className="font-medium">{title}:</span> {note}
        </Notice>
      ))}
    </>
  );
}
