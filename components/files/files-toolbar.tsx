"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import type { AssessedReview } from "@/components/review/assess-review";
import { useFilters } from "@/components/review/use-filters";
import { VerdictLine } from "@/components/review/verdict-line";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { Button } from "@/components/ui/button";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Switch } from "@/components/ui/switch";
import { isStale } from "@/lib/review/pass";
import type { ShownCommits } from "@/lib/services/reviews/diff-source";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { plural } from "@/lib/util/format";
import { CompareMenu } from "./compare-menu";
import { CompareNotice } from "./compare-notice";
import { LineCounts } from "./section-header";
import type { Viewed } from "./use-viewed";

const VIEWS = [
  { value: "unified", label: "Unified" },
  { value: "split", label: "Split" },
] as const;

interface FilesToolbarProps {
  commits: ShownCommits;
  files: DiffFile[];
  viewed: Viewed["states"];
  hiddenFindings: number;
  review: AssessedReview | null;
  split: boolean;
  onSplit(split: boolean): void;
  /** Null when no finding can be added. */
  onAdd: (() => void) | null;
  children: ReactNode;
}

export function FilesToolbar(props: FilesToolbarProps): ReactNode {
  const { commits, files, viewed, hiddenFindings, review, split, onSplit, onAdd, children } = props;
  const { pull } = usePull();
  const [{ dismissed }, setFilters] = useFilters();
  const total = (field: "additions" | "deletions"): number => files.reduce((sum, file) => sum + file[field], 0);
  const stale = review !== null && isStale(review.pass, pull);
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2 sm:pr-4 sm:pl-6">
        {review?.verdict && <VerdictLine verdict={review.verdict} stale={stale} />}
        <CompareMenu {...commits} />
        <span className="mr-auto flex items-center gap-2 text-xs text-muted">
          <span aria-live="polite">
            {viewed
              ? `${files.filter(({ path }) => viewed.get(path) === "viewed").length} of ${files.length} viewed`
              : plural(files.length, "file")}
          </span>
          <span className="@max-3xl:hidden">
            <LineCounts additions={total("additions")} deletions={total("deletions")} />
          </span>
        </span>
        {review && (
          <Switch
            label="Show dismissed"
            className="text-muted @max-3xl:ml-auto"
            checked={dismissed}
            onCheckedChange={(checked) => setFilters({ dismissed: checked })}
          />
        )}
        <SegmentedControl
          label="View"
          options={VIEWS}
          value={split ? "split" : "unified"}
          onChange={(view) => onSplit(view === "split")}
          className="@max-xl:hidden"
        />
        {children}
        {onAdd && (
          <Button size="sm" onClick={onAdd}>
            <Plus aria-hidden />
            Add finding
            <ShortcutKeys id="addFinding" className="-mr-1 max-sm:hidden" />
          </Button>
        )}
      </div>
      <CompareNotice commits={commits} hiddenFindings={hiddenFindings} />
    </>
  );
}

const SPLIT_KEY = "diff-style";

/** Remembered in this browser. Only for a component that the server never renders. */
export function useSplit(): [boolean, (split: boolean) => void] {
  const [split, setSplit] = useState(() => localStorage.getItem(SPLIT_KEY) === "split");
  return [
    split,
    (next) => {
      localStorage.setItem(SPLIT_KEY, next ? "split" : "unified");
      setSplit(next);
    },
  ];
}
