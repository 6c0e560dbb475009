"use client";

import { Lock } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import type { AssessedReview } from "@/components/review/assess-review";
import { cn } from "@/components/ui/cn";
import { forcesVerdict, type AxisResult } from "@/lib/review/axes/axis";
import { AxisDetail } from "./axis-detail";
import { axisName, lookOf } from "./labels";

const NONE = "none";

/** Every axis at a glance, and one in full: at first the one that holds the verdict back and that a person can clear. */
export function AxisDashboard({ review }: { review: AssessedReview }): ReactNode {
  const { axes } = review;
  // Fixed at first sight, so that it does not close under the person who clears it.
  const [first] = useState(axes.find((axis) => forcesVerdict(axis) && axis.entries)?.axis ?? NONE);
  const [chosen, choose] = useQueryState("axis", { defaultValue: first });
  const open = axes.find(({ axis }) => axis === chosen);
  return (
    <section aria-label="Axes" className="@container border-b px-4 py-3 sm:px-6">
      <ul className="flex flex-wrap gap-1.5">
        {axes.map((axis) => (
          <li key={axis.axis}>
            <AxisChip axis={axis} open={axis === open} onClick={() => void choose(axis === open ? NONE : axis.axis)} />
          </li>
        ))}
      </ul>
      {open && <AxisDetail key={open.axis} axis={open} review={review} />}
    </section>
  );
}

function AxisChip({ axis, open, onClick }: { axis: AxisResult; open: boolean; onClick(): void }): ReactNode {
  const { word, icon: Icon, color } = lookOf(axis);
  const quiet = axis.result === "pass" || axis.result === "not_applicable";
  return (
    <button
      type="button"
      aria-expanded={open}
      aria-label={`${axisName(axis.axis)}: ${word.toLowerCase()}${axis.gated ? ", gated" : ""}`}
      title={axis.detail}
      onClick={onClick}
      className={cn(
        "flex h-7 items-center gap-1.5 rounded-md border px-2 text-xs hover:bg-hover aria-expanded:border-line-control aria-expanded:bg-hover",
        quiet && "text-muted",
      )}
    >
      <Icon aria-hidden className={cn("size-3.5", color)} />
      {axisName(axis.axis)}
      {!quiet && <span className={cn("font-medium", color)}>{word}</span>}
      {axis.shownAs && <span>· {word.toLowerCase()}</span>}
      {axis.gated && <Lock aria-hidden className="size-3 text-muted" />}
    </button>
  );
}
