"use client";

import { memo, useMemo, useState, type ReactNode } from "react";
import { AxisDashboard } from "@/components/axes/axis-dashboard";
import { ProgressFilter } from "@/components/rereview/progress-filter";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { isReviewing } from "@/lib/review/pass";
import type { AssessedReview } from "./assess-review";
import { DisagreementPanel } from "./disagreement-panel";
import { FilterBar } from "./filter-bar";
import { FindingList, type Row } from "./finding-list";
import { PassSummary } from "./pass-summary";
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
  const { findings, pass, coverage, agentRuns, ruleFiles, cohorts, spend } = review;
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [minorOpen, setMinorOpen] = useState(narrows(filters));

  // No filter or fold hides the selected finding, so that a link to it always shows it.
  const selected = findings.find(({ id }) => id === selection.id);
  const pinned = selected && !passes(filters, selected) ? selected : null;
  const inMinor = selected?.upFront === false;
  const [wasInMinor, setWasInMinor] = useState(false);
  if (inMinor !== wasInMinor) {
    setWasInMinor(inMinor);
    if (inMinor) setMinorOpen(true);
  }

  const { rows, order, count } = useMemo(() => {
    const shown = findings.filter((finding) => finding === pinned || passes(filters, finding));
    const upFront = shown.filter((finding) => finding.upFront);
    const minor = shown.filter((finding) => !finding.upFront);
    const heading: Row[] = minor.length > 0 ? [{ id: "minor", count: minor.length, open: minorOpen }] : [];
    const unfolded = minorOpen ? minor : [];
    return { rows: [...upFront, ...heading, ...unfolded], order: [...upFront, ...unfolded], count: shown.length };
  }, [findings, filters, pinned, minorOpen]);

  function filter(change: Partial<Filters> | null): void {
    selection.select(null);
    if (change && narrows(change)) setMinorOpen(true);
    setFilters(change);
  }

  function toggleMinor(): void {
    if (inMinor) selection.select(null);
    setMinorOpen(!minorOpen);
  }

  useShortcut("toggleMinor", toggleMinor);

  return (
    <TriageProvider review={review} selection={selection} order={order}>
      <div
        ref={setScroller}
        className="relative min-h-0 flex-1 overflow-y-auto [container-type:size] [overflow-anchor:none]"
      >
        <div className="grid min-h-full grid-cols-1 @max-4xl:content-start @4xl:grid-cols-[minmax(0,1fr)_21rem]">
          <div className="@4xl:pb-20">
            <PassSummary review={review} />
            {review.verdict && <AxisDashboard review={review} />}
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
            <FindingList rows={rows} scroller={scroller} onToggleMinor={toggleMinor} />
            {count === 0 && (
              <div className="flex flex-col items-center gap-3 px-6 py-12 text-center text-muted @max-4xl:border-b">
                {whyEmpty(review, filters)}
                {narrows(filters) && (
                  <Button size="sm" onClick={() => filter(null)}>
                    Clear filters
                  </Button>
                )}
              </div>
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
