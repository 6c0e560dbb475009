"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { Check, RefreshCw } from "lucide-react";
import { useEffect, useMemo, useRef, type ReactNode } from "react";
import { RemarkCounts } from "@/components/comments/comment-controls";
import { Badge } from "@/components/ui/badge";
import { Select } from "@/components/ui/input";
import type { FileCoverage } from "@/lib/review/coverage";
import { isLive, type Finding } from "@/lib/review/finding";
import { CoverageMark } from "./coverage-mark";
import { titleOf } from "./section-header";
import type { Section } from "./sections";
import type { Viewed } from "./use-viewed";

const ROW_HEIGHT = 28;

interface FileListProps {
  sections: Section[];
  coverage: Map<string, FileCoverage>;
  viewed: Viewed["states"];
  current: number;
  onSelect(index: number): void;
}

export function FileList({ sections, coverage, viewed, current, onSelect }: FileListProps): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const headings = useMemo(() => headingsOf(sections), [sections]);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing that it returns is memoized here
  const virtualizer = useVirtualizer({
    count: sections.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => ROW_HEIGHT * (headings[index] ? 2 : 1),
    overscan: 6,
    paddingStart: 6,
    paddingEnd: 6,
  });
  const layout = headings.join("\n");
  useEffect(() => virtualizer.measure(), [virtualizer, layout]);
  useEffect(() => {
    virtualizer.scrollToIndex(current);
  }, [virtualizer, current]);

  return (
    <nav ref={scroller} aria-label="Files" className="w-64 shrink-0 overflow-y-auto border-r @max-3xl:hidden">
      <ul className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const section = sections[index];
          if (!section) return null;
          const title = titleOf(section.id);
          const slash = title.lastIndexOf("/");
          const covered = coverage.get(section.id);
          return (
            <li key={section.id} className="absolute inset-x-1.5" style={{ top: start }}>
              {headings[index] && (
                <h3 title={headings[index]} className="h-7 truncate px-2 pt-2 text-xs font-medium text-muted">
                  {headings[index]}
                </h3>
              )}
              <button
                type="button"
                title={title}
                aria-current={index === current || undefined}
                onClick={() => onSelect(index)}
                className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-subtle aria-[current]:bg-hover"
              >
                {viewed && <ViewedMark state={viewed.get(section.id)} />}
                <span className="truncate">{title.slice(slash + 1)}</span>{" "}
                {/* Cut at its start, since the end is what tells two folders apart. */}
                <span dir="rtl" className="min-w-0 flex-1 truncate text-left text-xs text-muted">
                  <bdi dir="ltr">{title.slice(0, Math.max(slash, 0))}</bdi>
                </span>
                <RemarkCounts remarks={section.remarks} />
                <FindingCount findings={section.spots.flatMap(({ findings }) => findings).filter(isLive)} />
                {covered && <CoverageMark coverage={covered} iconOnly />}
              </button>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}

/** By section, the name of the cohort that begins there. */
function headingsOf(sections: Section[]): (string | null)[] {
  const isGrouped = sections.length > 1 && sections[0]?.cohort !== null;
  return sections.map(({ cohort }, index) =>
    isGrouped && cohort !== sections[index - 1]?.cohort ? (cohort ?? "Other files") : null,
  );
}

/** Stands in for the list where there is no room for it. */
export function FileSelect({ sections, viewed, current, onSelect }: Omit<FileListProps, "coverage">): ReactNode {
  // Sections are made anew at each triage key, though their ids stay. No path has a NUL in it.
  const ids = sections.map(({ id }) => id).join("\0");
  const options = useMemo(
    () =>
      ids.split("\0").map((id, index) => (
        <option key={id} value={index}>
          {titleOf(id) + (viewed?.get(id) === "viewed" ? " (viewed)" : "")}
        </option>
      )),
    [ids, viewed],
  );
  return (
    <Select
      aria-label="File"
      value={current}
      onChange={({ target }) => onSelect(Number(target.value))}
      className="h-7 flex-1 basis-48 @3xl:hidden"
    >
      {options}
    </Select>
  );
}

function ViewedMark({ state }: { state: "viewed" | "changed" | undefined }): ReactNode {
  const label = state && (state === "viewed" ? "Viewed" : "Changed since you viewed it");
  return (
    <span title={label} className="relative -mr-0.5 size-3.5 shrink-0 *:size-3.5">
      {state === "viewed" && <Check aria-hidden className="text-success" />}
      {state === "changed" && <RefreshCw aria-hidden className="text-warning" />}
      {label && <span className="sr-only">{label}: </span>}
    </span>
  );
}

function FindingCount({ findings }: { findings: Finding[] }): ReactNode {
  if (findings.length === 0) return null;
  const has = (wanted: Finding["priority"]): boolean => findings.some(({ priority }) => priority === wanted);
  return (
    <Badge tone={has("P0") ? "danger" : has("P1") ? "warning" : "neutral"} className="relative h-4.5">
      {findings.length}
      <span className="sr-only"> live</span>
    </Badge>
  );
}
