"use client";

import { GitCompareArrows, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { ExportMenu } from "@/components/exports/export-menu";
import { VerdictJury } from "@/components/panels/jury-actions";
import { AskJuryButton } from "@/components/panels/review-jury";
import { PipelineNotice } from "@/components/pipelines/pipeline-notice";
import { usePull } from "@/components/pull/pull-context";
import { useAskAi } from "@/components/pull/use-ask-ai";
import { RereviewButtons } from "@/components/rereview/rereview-buttons";
import { CancelButton } from "@/components/runs/run-buttons";
import { Button } from "@/components/ui/button";
import { isLive } from "@/lib/review/finding";
import { isBusy, isReviewing, isStale } from "@/lib/review/pass";
import { sumUsage } from "@/lib/review/usage";
import { plural } from "@/lib/util/format";
import type { AssessedReview } from "./assess-review";
import { tokenCount } from "./labels";
import { PassNotices } from "./pass-notices";
import { StepList } from "./step-list";
import { VerdictLine } from "./verdict-line";
import { VerdictReasons } from "./verdict-reasons";

/** The top of the Review tab: the verdict once there is one, and until then how far the pass has come. */
export function PassSummary({ review }: { review: AssessedReview }): ReactNode {
  const { pull } = usePull();
  const askAi = useAskAi();
  const { pass, verdict, findings, agentRuns } = review;
  const stale = isStale(pass, pull);
  const offersReview = askAi.available && !isBusy(pass.status);
  const unread = verdict !== null && verdict.nothingRead && verdict.incomplete && findings.length === 0;
  const running = isReviewing(pass.status);
  const { inputTokens, outputTokens } = sumUsage(agentRuns);
  return (
    <>
      <div className="top-0 z-10 flex min-h-14 flex-wrap items-center justify-between gap-x-4 gap-y-3 border-b bg-canvas px-4 py-3 sm:sticky sm:px-6">
        {verdict ? (
          <VerdictLine verdict={verdict} stale={stale} size="lg" />
        ) : (
          <div className="flex flex-wrap items-center gap-3 text-muted tabular-nums">
            <span role="status" className="font-medium text-fg">
              {summaryOf(review)}
            </span>
            <span>{tokenCount(inputTokens + outputTokens)}</span>
          </div>
        )}
        {/* Without their icons, the buttons fit one line of a phone. */}
        <div className="flex flex-wrap items-center gap-2 max-sm:[&_svg:not(.animate-spin)]:hidden">
          <ExportMenu passId={pass.id} hasLiveFindings={findings.some(isLive)} />
          {running && <CancelButton runId={pass.runId} size="md" />}
          {offersReview && stale && <RereviewButtons starter={askAi.starter} />}
          {offersReview && !stale && (
            <Button loading={askAi.pending} onClick={askAi.start}>
              <RotateCw aria-hidden />
              Review again
            </Button>
          )}
          {askAi.dialog}
        </div>
      </div>
      <section aria-label="Summary" className="flex flex-col gap-2 border-b px-4 py-2 sm:px-6">
        {review.reading && (
          <p className="flex gap-2">
            <GitCompareArrows aria-hidden className="mt-[3px] size-3.5 shrink-0 text-muted" />
            {review.reading}
          </p>
        )}
        {verdict ? (
          <div className="flex flex-wrap items-start gap-x-4">
            <VerdictReasons verdict={verdict} findings={findings} />
            {!unread && <AskJuryButton topic={{ on: "verdict" }} variant="ghost" className="-mx-2" />}
          </div>
        ) : (
          <StepList review={review} />
        )}
        {review.pipeline && <PipelineNotice pipeline={review.pipeline} runId={pass.runId} />}
        <PassNotices review={review} />
        {verdict && !unread && <VerdictJury review={review} />}
      </section>
    </>
  );
}

function summaryOf({ pass, findings }: AssessedReview): string {
  if (pass.status === "requested") return "Waiting for a worker";
  return isReviewing(pass.status) ? `${plural(findings.length, "finding")} so far` : "No verdict";
}
