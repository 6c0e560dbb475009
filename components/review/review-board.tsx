"use client";

import { memo, useMemo, useState, type ReactNode } from "react";
import { AxisDashboard } from "@/components/axes/axis-dashboard";
import { ProgressFilter } from "@/components/rereview/progress-filter";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import { isReviewing } from "@/lib/review/pass";
import type { AssessedReview } from "./assess-review";
import { DisagreementPanel } from "./disagreement-panel";
import { FilterBar } from "./filter-bar";
import { FindingList, type Row } from "./finding-list";
import { PassSummary } from "./pass-summary";
import { useReadingOrder } from "./reading-order";
import { ReviewAside } from "./review-aside";
import { TriageProvider } from "./triage-context";
import { narrows, passes, type Filters } from "./use-filters";
import type { Selection } from "./use-selection";

interface ReviewBoardProps {
  review: AssessedReview;
  selection: Selection;
  filters: Filters;
  /** Null clears them. */
  setFilters(change: Partial<Filters> | null): unknown;
}

export const ReviewBoard = memo(function ReviewBoard({
  review,
  selection,
  filters,
  setFilters,
}: ReviewBoardProps): ReactNode {
  const { findings, verdict, pass, coverage, agentRuns, ruleFiles, spend } = review;
  const cohorts = useReadingOrder(review);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [moreOpen, setMoreOpen] = useState(narrows(filters));

  // No filter or fold hides the selected finding, so that a link to it always shows it.
  const selected = findings.find(({ id }) => id === selection.id);
  const pinned = selected && !passes(filters, selected) ? selected : null;
  const inMore = selected?.upFront === false;
  const [wasInMore, setWasInMore] = useState(false);
  if (inMore !== wasInMore) {
    setWasInMore(inMore);
    if (inMore) setMoreOpen(true);
  }

  const { rows, order, count } = useMemo(() => {
    const shown = findings.filter((finding) => finding === pinned || passes(filters, finding));
    const upFront = shown.filter((finding) => finding.upFront);
    const more = shown.filter((finding) => !finding.upFront);
    const decidingIds = new Set(verdict?.reasons.map(({ findingId }) => findingId));
    const deciding = more.filter(({ id }) => decidingIds.has(id)).length;
    const heading: Row[] = more.length > 0 ? [{ id: "more", count: more.length, deciding, open: moreOpen }] : [];
    const unfolded = moreOpen ? more : [];
    return { rows: [...upFront, ...heading, ...unfolded], order: [...upFront, ...unfolded], count: shown.length };
  }, [findings, verdict, filters, pinned, moreOpen]);

  function filter(change: Partial<Filters> | null): void {
    selection.select(null);
    if (change && narrows(change)) setMoreOpen(true);
    setFilters(change);
  }

  function toggleMore(): void {
    if (inMore) selection.select(null);
    setMoreOpen(!moreOpen);
  }

  useShortcut("toggleMore", toggleMore);

  return (
    <TriageProvider review={review} selection={selection} order={order}>
      <div
        ref={setScroller}
        className="relative min-h-0 flex-1 overflow-y-auto [container-type:size] [overflow-anchor:none]"
      >
        <div className="grid min-h-full grid-cols-1 @max-4xl:content-start @4xl:grid-cols-[minmax(0,1fr)_21rem]">
          <div className="@4xl:pb-20">
            <PassSummary review={review} />
            {verdict && <AxisDashboard review={review} />}
            <DisagreementPanel disagreements={review.disagreements} />
            <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2 sm:px-6">
              <h2 className="font-medium">
                Findings{" "}
                <span className="ml-1 font-normal text-muted tabular-nums">{count.toLocaleString("en-US")}</span>
              </h2>
              {review.reading && (
                <ProgressFilter
                  findings={findings.filter((finding) => passes({ ...filters, progress: null }, finding))}
                  value={filters.progress}
                  onChange={(progress) => filter({ progress })}
                />
              )}
              <FilterBar findings={findings} filters={filters} onChange={filter} />
            </div>
            <FindingList rows={rows} scroller={scroller} onToggleMore={toggleMore} />
            {count === 0 && (
              <div className="flex flex-col items-center gap-3 border-b px-6 py-12 text-center text-muted">
                {whyEmpty(review, filters)}
                {narrows(filters) && (
                  <Button size="sm" onClick={() => filter(null)}>
                    Clear filters
                  </Button>
                )}
              </div>
            )}
            {pass.walkthrough && (
              <section aria-label="Walkthrough" className="px-4 py-5 sm:px-6 @max-4xl:border-b">
                <h2 className="mb-2 font-medium">Walkthrough</h2>
                <Markdown className="max-w-3xl leading-relaxed">{pass.walkthrough}</Markdown>
              </section>
            )}
          </div>
          <aside aria-label="About this review" className="@4xl:border-l">
            <div className="top-0 @4xl:sticky @4xl:max-h-[100cqh] @4xl:overflow-y-auto">
              <ReviewAside {...{ pass, coverage, agentRuns, ruleFiles, cohorts, spend }} />
            </div>
          </aside>
        </div>
      </div>
    </TriageProvider>
  );
});

function whyEmpty({ findings, pass, verdict, coverage }: AssessedReview, filters: Filters): string {
  if (narrows(filters)) return "No finding matches these filters.";
  if (findings.length > 0) return "Every finding was dismissed.";
  if (pass.status === "requested")
    return "It starts when a worker has room. If no other review is running, check that a worker is.";
  if (isReviewing(pass.status)) return "Findings appear here as the reviewers file them.";
  const complete = verdict && coverage?.axis.result === "pass" && !verdict.nothingRead;
  return complete
    ? "The reviewers found nothing to report."
    : "Nothing was filed, but the change was not read in full.";
}
