"use client";

import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { RetryButton } from "@/components/runs/run-buttons";
import { Notice } from "@/components/ui/notice";
import { hasVerdict, isBusy, isStale } from "@/lib/review/pass";
import type { ReviewView } from "@/lib/services/reviews/get-review";
import { groupBy } from "@/lib/util/collections";
import { shortSha } from "@/lib/util/format";
import { BudgetNotice, ranOutOfBudget } from "./budget-notice";

const LIST = new Intl.ListFormat("en-GB");

/** Everything that keeps a pass from being taken at face value. */
export function PassNotices({ review }: { review: ReviewView }): ReactNode {
  const { pass, steps, coverage, writesOwed } = review;
  const { pull, earlierPass } = usePull();
  const stopped = pass.status === "failed" || pass.status === "cancelled";
  const owing = hasVerdict(pass.status) ? (coverage?.reviewers.filter(({ problem }) => problem) ?? []) : [];
  const failedReviewers = owing.filter(({ role }) => !ranOutOfBudget(review, role));
  const notes = steps.filter(({ note, status }) => note && status !== "running" && (status !== "failed" || !stopped));

  const canRetry = !isBusy(pass.status) && earlierPass === null && pull.state === "open";

  function retryOf(part: string, label: "Retry" | "Continue", name?: string): ReactNode {
    if (!canRetry || stopped) return null;
    return (
      <RetryButton runId={pass.runId} part={part} aria-label={name && `Retry ${name}`}>
        {label}
      </RetryButton>
    );
  }

  return (
    <>
      {stopped && (
        <Notice
          tone={pass.status === "failed" ? "danger" : "warning"}
          title={pass.status === "failed" ? "The review failed" : "The review was cancelled"}
          action={canRetry && <RetryButton runId={pass.runId} needs={writesOwed.length > 0 ? "publish" : "review"} />}
        >
          {pass.problem} {review.ledger.filings.length > 0 && "What it found is incomplete."} Retry goes on from where
          it stopped{writesOwed.length > 0 && `, and its pipeline then ${LIST.format(writesOwed)}`}.
        </Notice>
      )}
      {owing.length > failedReviewers.length && (
        <BudgetNotice review={review} action={retryOf("reviewers", "Continue")} />
      )}
      {[...groupBy(failedReviewers, ({ problem }) => problem)].map(([problem, group]) => {
        const roles = group.map(({ role }) => role);
        const alone = roles.length === 1 ? roles[0] : undefined;
        const title = `The ${LIST.format(roles)} ${alone ? "reviewer" : "reviewers"} did not finish`;
        return (
          <Notice key={problem} tone="danger" title={title} action={retryOf(alone ?? "reviewers", "Retry", alone)}>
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
      {notes.map(({ id, title, note, canRetry }) => (
        <Notice key={id} tone="warning" action={canRetry && retryOf(`step:${id}`, "Retry", title)}>
          <span className="font-medium">{title}:</span> {note}
        </Notice>
      ))}
    </>
  );
}
