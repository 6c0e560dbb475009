"use client";

import { CircleHelp, CircleX, Lock } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { CheckRow, UnreadCauses, unreadLabel } from "@/components/pull/check-list";
import { usePull } from "@/components/pull/pull-context";
import { useChecks } from "@/components/pull/use-checks";
import type { AssessedReview } from "@/components/review/assess-review";
import { cn } from "@/components/ui/cn";
import { FoldButton } from "@/components/ui/fold";
import { forcesVerdict, type AxisResult } from "@/lib/review/axes/axis";
import { groupBy } from "@/lib/util/collections";
import { AxisDetail } from "./axis-detail";
import { axisName, lookOf } from "./labels";

const NONE = "none";
const CI = "ci";
const UNREAD_CI = "unread-ci";
const CHIP =
  "flex h-7 items-center gap-1.5 rounded-md border px-2 text-xs hover:bg-hover aria-expanded:border-line-control aria-expanded:bg-hover";

function isQuiet({ result }: AxisResult): boolean {
  return result === "pass" || result === "not_applicable";
}

/**
 * Failing CI and the axes that need attention, with the others folded. One is shown in full: at first the one that holds
 * the verdict back and that a person can clear.
 */
export function AxisDashboard({ review }: { review: AssessedReview }): ReactNode {
  const { axes } = review;
  // Fixed at first sight, so that it does not close under the person who clears it.
  const [first] = useState(axes.find((axis) => forcesVerdict(axis) && axis.entries)?.axis ?? NONE);
  const [chosen, choose] = useQueryState("axis", { defaultValue: first });
  const [showsAll, setShowsAll] = useState(false);
  const toggle = (name: string): void => void choose(name === chosen ? NONE : name);
  const open = axes.find(({ axis }) => axis === chosen);
  const quiet = axes.filter(isQuiet);

  const checks = useChecks();
  const isLatest = usePull().earlierPass === null;
  const read = (isLatest && checks.data?.checks) || [];
  const failing = read.filter(({ state }) => state === "failure");
  const unread = (isLatest && (checks.isError ? [checks.error.message] : checks.data?.unread)) || [];

  const chipOf = (axis: AxisResult): ReactNode => (
    <AxisChip key={axis.axis} axis={axis} open={axis === open} onClick={() => toggle(axis.axis)} />
  );
  return (
    <section aria-label="Axes" className="@container border-b px-4 py-2 sm:px-6">
      <div className="flex flex-wrap items-center gap-1.5">
        {failing.length > 0 && (
          <button type="button" aria-expanded={chosen === CI} onClick={() => toggle(CI)} className={CHIP}>
            <CircleX aria-hidden className="size-3.5 text-danger" />
            CI <span className="font-medium text-danger">{failing.length} failing</span>
          </button>
        )}
        {/* One list, so that a chip keeps the focus when its axis is cleared. */}
        {[
          ...axes.filter((axis) => !isQuiet(axis)).map(chipOf),
          quiet.length > 0 && (
            <FoldButton
              key="fold"
              open={showsAll}
              onClick={() => setShowsAll(!showsAll)}
              className="min-h-7 pr-1.5 text-xs sm:not-first:pl-1"
            >
              {sumUp(quiet)}
            </FoldButton>
          ),
          ...quiet.filter((axis) => showsAll || axis === open).map(chipOf),
        ]}
        {unread.length > 0 && (
          <button
            type="button"
            aria-expanded={chosen === UNREAD_CI}
            onClick={() => toggle(UNREAD_CI)}
            className={cn(CHIP, "ml-auto")}
          >
            <CircleHelp aria-hidden className="size-3.5 text-warning" />
            {unreadLabel(read)}
          </button>
        )}
      </div>
      {chosen === UNREAD_CI && unread.length > 0 && (
        <div className="mt-2.5 rounded-md border px-3 py-2">
          <UnreadCauses causes={unread} />
        </div>
      )}
      {chosen === CI && failing.length > 0 && (
        <ul aria-label="Failing CI" className="mt-2.5 flex flex-col gap-2 rounded-md border px-3 py-2">
          {failing.map((check, index) => (
            <CheckRow key={index} check={check} />
          ))}
        </ul>
      )}
      {open && <AxisDetail key={open.axis} axis={open} review={review} />}
    </section>
  );
}

/** Such as `7 axes: 4 pass, 3 not applicable`. */
function sumUp(axes: AxisResult[]): string {
  const counts = [...groupBy(axes, (axis) => lookOf(axis).word.toLowerCase())];
  const words = counts.map(([word, { length }]) => `${length} ${word}`).join(", ");
  return `${axes.length} ${axes.length === 1 ? "axis" : "axes"}: ${words}`;
}

function AxisChip({ axis, open, onClick }: { axis: AxisResult; open: boolean; onClick(): void }): ReactNode {
  const { word, icon: Icon, color } = lookOf(axis);
  const quiet = isQuiet(axis);
  return (
    <button
      type="button"
      aria-expanded={open}
      aria-label={`${axisName(axis.axis)}: ${word.toLowerCase()}${axis.gated ? ", gated" : ""}`}
      title={axis.detail}
      onClick={onClick}
      className={cn(CHIP, quiet && "text-muted")}
    >
      <Icon aria-hidden className={cn("size-3.5", color)} />
      {axisName(axis.axis)}
      {!quiet && <span className={cn("font-medium", color)}>{word}</span>}
      {axis.shownAs && <span>· {word.toLowerCase()}</span>}
      {axis.gated && <Lock aria-hidden className="size-3 text-muted" />}
    </button>
  );
}
