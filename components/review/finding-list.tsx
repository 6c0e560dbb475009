"use client";

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { ChevronRight } from "lucide-react";
import { useCallback, useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Finding } from "@/lib/review/finding";
import { FindingItem } from "./finding-item";
import { useTriage } from "./triage-context";

const ROW_HEIGHT = 37;

/** The heading of the findings that are not up front. */
interface MoreRow {
  id: "more";
  count: number;
  /** How many of them decide the verdict. */
  deciding: number;
  open: boolean;
}

export type Row = Finding | MoreRow;

interface FindingListProps {
  rows: Row[];
  /** What scrolls the list, along with everything above it. */
  scroller: HTMLElement | null;
  onToggleMore(): void;
}

export function FindingList({ rows, scroller, onToggleMore }: FindingListProps): ReactNode {
  const { id, turn } = useTriage().selection;
  const selectedIndex = rows.findIndex((row) => row.id === id);
  const list = useRef<HTMLUListElement>(null);
  const selectedRow = useRef<HTMLDivElement>(null);
  const [scrollMargin, setScrollMargin] = useState(0);

  // eslint-disable-next-line react-hooks/incompatible-library -- nothing that it returns is memoized here
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
    estimateSize: () => ROW_HEIGHT,
    initialRect: { width: 0, height: 900 },
    overscan: 8,
    scrollMargin,
    // The selected row is always there, to hold the focus and to be scrolled to.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), selectedIndex])].filter((at) => at >= 0).sort((a, b) => a - b),
      [selectedIndex],
    ),
  });

  useLayoutEffect(() => {
    const content = scroller?.firstElementChild;
    if (!content) return;
    const top = (element: Element | null): number => element?.getBoundingClientRect().top ?? 0;
    let margin = top(list.current) - top(content);
    const observer = new ResizeObserver(() => {
      const moved = top(list.current) - top(content) - margin;
      margin += moved;
      setScrollMargin(margin);
      if (moved > 0) keepInView(selectedRow.current, scroller, moved);
    });
    observer.observe(content);
    return () => observer.disconnect();
  }, [scroller]);

  useEffect(() => {
    if (scroller) selectedRow.current?.scrollIntoView({ block: "nearest" });
  }, [id, turn, scroller]);

  // Rows are in the flow, between spacers, so that one that opens moves the rest in the same frame.
  const items = virtualizer.getVirtualItems();
  const endOf = (position: number): number => items[position]?.end ?? scrollMargin;
  return (
    <ul
      ref={list}
      aria-label="Findings"
      // Keeps the first row's margin inside, where it would otherwise move the list itself.
      className="flow-root"
      style={{ paddingBottom: virtualizer.getTotalSize() + scrollMargin - endOf(items.length - 1) }}
    >
      {items.map(({ index, key, start }, position) => {
        const row = rows[index];
        return (
          <li
            key={key}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-setsize={rows.length}
            aria-posinset={index + 1}
            style={{ marginTop: start - endOf(position - 1) }}
          >
            {/* The margins clear the bars that stick to the top and the bottom, also where those wrap. */}
            <div ref={index === selectedIndex ? selectedRow : null} className="scroll-mb-20 border-b sm:scroll-mt-36">
              {row &&
                ("count" in row ? (
                  <MoreHeading {...row} onClick={onToggleMore} />
                ) : (
                  <FindingItem finding={row} setting="list" />
                ))}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** What loads late above the list must not push away the finding that the person is at. */
function keepInView(row: HTMLElement | null, scroller: HTMLElement, moved: number): void {
  if (!row?.contains(document.activeElement)) return;
  const [{ top, bottom }, view] = [row.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (top - moved < view.bottom && bottom - moved > view.top) row.scrollIntoView({ block: "nearest" });
}

function MoreHeading({ count, deciding, open, onClick }: MoreRow & { onClick(): void }): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onClick}
      className="flex h-9 w-full items-center gap-2 px-4 -outline-offset-2 hover:bg-subtle sm:px-6"
    >
      <ChevronRight aria-hidden className={cn("mr-2 ml-1.5 size-3.5 text-muted", open && "rotate-90")} />
      <span className="font-medium">More findings</span>{" "}
      <span className="text-muted tabular-nums">{count.toLocaleString("en-US")}</span>{" "}
      {deciding > 0 && (
        <Badge tone="warning">
          {deciding.toLocaleString("en-US")} {deciding === 1 ? "decides" : "decide"} the verdict
        </Badge>
      )}
    </button>
  );
}
