import type { ReactNode } from "react";
import { labelOf } from "@/components/review/labels";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { Finding } from "@/lib/review/finding";
import { PROGRESS, progressOf, type Progress } from "@/lib/review/rereview/progress";
import { groupBy } from "@/lib/util/collections";

interface ProgressFilterProps {
  /** Those that the other filters let through. */
  findings: Finding[];
  value: Progress | null;
  onChange(value: Progress | null): void;
}

export function ProgressFilter({ findings, value, onChange }: ProgressFilterProps): ReactNode {
  const groups = groupBy(findings, progressOf);
  const offered = PROGRESS.filter((progress) => progress !== "reopened" || groups.has(progress) || progress === value);
  const options = offered.map((progress) => ({
    value: progress,
    label: (
      <>
        {labelOf(progress)} <span className="font-normal tabular-nums">{groups.get(progress)?.length ?? 0}</span>
      </>
    ),
  }));
  return (
    <SegmentedControl<Progress | "all">
      label="Since earlier passes"
      className="mr-auto overflow-x-auto sm:ml-2 max-sm:*:px-2"
      value={value ?? "all"}
      options={[{ value: "all", label: "All" }, ...options]}
      onChange={(chosen) => onChange(chosen === "all" ? null : chosen)}
    />
  );
}
