"use client";

import type { CodeViewLineSelection, SelectedLineRange, SelectionSide } from "@pierre/diffs";
import { CodeView, type CodeViewHandle, type CodeViewReactOptions } from "@pierre/diffs/react";
import { Plus } from "lucide-react";
import { useTheme } from "next-themes";
import { useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from "react";
import type { Side } from "@/lib/review/diff";
import type { Gap } from "@/lib/review/expand";
import type { Lines } from "@/lib/review/finding";
import { VIEWER_SIDES, createItemCache, gapsIn } from "./diff-items";
import { linesBetween, type LinePick } from "./picks";
import type { Section, Spot } from "./sections";
import "./diff-viewer.css";

const HEADER_HEIGHT = 36;
const SCROLL_KEYS = new Set([" ", "ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"]);

/** Where to scroll to. Each new object is a new request. */
export interface Destination {
  sectionId: string;
  lines: Lines | null;
  /** Also unfolds the file. `nearest` scrolls only as far as it must. */
  align?: "start" | "nearest";
}

interface DiffViewerProps {
  sections: Section[];
  /** The sections that show only their header. */
  folded: ReadonlySet<string>;
  split: boolean;
  destination: Destination | null;
  picked: LinePick | null;
  onPick(pick: LinePick | null): void;
  /** Null for someone who may not comment. */
  onAdd: ((pick: LinePick) => void) | null;
  /** Called with the section at the top of the view, as a person scrolls. */
  onScrollTo(sectionId: string): void;
  renderHeader(section: Section): ReactNode;
  /** The spot is missing at the top of a file that has no findings there. */
  renderSpot(section: Section, spot: Spot | undefined): ReactNode;
  renderGap(section: Section, gap: Gap): ReactNode;
}

const sideOf = (side: SelectionSide | undefined): Side => (side === "deletions" ? "base" : "head");

function rangeOf({ side, start, end }: Lines): SelectedLineRange {
  return { side: VIEWER_SIDES[side], start, end };
}

function pickOf(
  section: Section | undefined,
  { start, end, side, endSide = side }: SelectedLineRange,
): LinePick | null {
  const hunks = section?.file?.hunks ?? [];
  const lines = linesBetween(hunks, { side: sideOf(side), line: start }, { side: sideOf(endSide), line: end });
  return section && lines ? { path: section.id, lines } : null;
}

/** All that knows of the diff library, which is large and loads only with this tab. */
export function DiffViewer(props: DiffViewerProps): ReactNode {
  const { sections, folded, split, destination, picked, onPick, onAdd } = props;
  const viewer = useRef<CodeViewHandle<undefined, undefined>>(null);
  const [itemOf] = useState(createItemCache);
  const items = useMemo(
    () => sections.map((section) => itemOf(section, folded.has(section.id))),
    [sections, folded, itemOf],
  );
  const byId = useMemo(() => new Map(sections.map((section) => [section.id, section])), [sections]);
  const dark = useTheme().resolvedTheme === "dark";

  // New options redraw every file, so the callback among them reads the latest props through a ref.
  const latest = useRef({ byId, onPick });
  useEffect(() => {
    latest.current = { byId, onPick };
  });
  const canAdd = onAdd !== null;
  const options = useMemo(
    (): CodeViewReactOptions<undefined, undefined> => ({
      theme: { light: "github-light-high-contrast", dark: "github-dark-high-contrast" },
      themeType: dark ? "dark" : "light",
      diffStyle: split ? "split" : "unified",
      diffIndicators: "classic",
      overflow: "wrap",
      hunkSeparators: "simple",
      stickyHeaders: true,
      // Switching them off for each scroll would restyle every line, at every key.
      pointerEventsOnScroll: true,
      itemMetrics: { diffHeaderHeight: HEADER_HEIGHT },
      layout: { paddingTop: 0, paddingBottom: 96, gap: 0 },
      enableLineSelection: true,
      enableGutterUtility: canAdd,

      onLineSelectionEnd(range: SelectedLineRange | null, { item }: { item: { id: string } }) {
        latest.current.onPick(range && pickOf(latest.current.byId.get(item.id), range));
      },
    }),
    [dark, split, canAdd],
  );

  useEffect(() => {
    const selection: CodeViewLineSelection | null = picked && { id: picked.path, range: rangeOf(picked.lines) };
    viewer.current?.setSelectedLines(selection);
  }, [picked]);

  // A jump can leave another file at the top of the view, and the next key must not act on that one.
  const hasJumped = useRef(false);
  useEffect(() => {
    const stop = new AbortController();
    const listening = { capture: true, passive: true, signal: stop.signal };
    const takeOver = (): void => void (hasJumped.current = false);
    for (const type of ["wheel", "pointerdown"]) addEventListener(type, takeOver, listening);
    addEventListener("keydown", ({ key }) => SCROLL_KEYS.has(key) && takeOver(), listening);
    return () => stop.abort();
  }, []);

  useLayoutEffect(() => {
    hasJumped.current = destination !== null;
  }, [destination]);

  useEffect(() => {
    if (!destination) return;
    const { sectionId: id, lines, align = "start" } = destination;
    const scroll = (): void =>
      viewer.current?.scrollTo(
        lines
          ? { type: "line", id, side: VIEWER_SIDES[lines.side], lineNumber: lines.end, align, offset: 160 }
          : { type: "item", id, align: "start" },
      );
    scroll();
    // Findings that just opened or closed are measured a frame later, which moves the lines below them.
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(scroll)));
    return () => cancelAnimationFrame(frame);
  }, [destination]);

  return (
    <CodeView
      ref={viewer}
      containerRef={(element) => element?.setAttribute("tabindex", "0")}
      items={items}
      options={options}
      className="diff-viewer min-h-0 min-w-0 flex-1 overflow-y-auto -outline-offset-2"
      onScroll={(top, view) => {
        if (hasJumped.current) return;
        const section = sections.findLast(({ id }) => (view.getTopForItem(id) ?? Infinity) < top + HEADER_HEIGHT / 2);
        // At the very end the last files cannot reach the top, and the one that was asked for stays current.
        if (section && top + view.getHeight() < view.getScrollHeight()) props.onScrollTo(section.id);
      }}
      renderGutterUtility={(hoveredLine, { id }) => (
        <button
          type="button"
          aria-label="Comment here"
          className="relative z-10 -mr-4.5 grid size-5 place-items-center rounded bg-accent text-canvas"
          onClick={() => {
            const hovered = hoveredLine();
            const side = sideOf(hovered && "side" in hovered ? (hovered.side as SelectionSide) : undefined);
            // While a file has a selection, the button stands beside that.
            if (picked?.path === id) onAdd?.(picked);
            else if (hovered)
              onAdd?.({ path: id, lines: { side, start: hovered.lineNumber, end: hovered.lineNumber } });
          }}
        >
          <Plus aria-hidden className="size-3.5" />
        </button>
      )}
      renderCustomHeader={({ id }) => {
        const section = byId.get(id);
        return section && props.renderHeader(section);
      }}
      renderAnnotation={(...[annotation, , { id }]) => {
        const section = byId.get(id);
        const side = sideOf("side" in annotation ? annotation.side : undefined);
        if (!section) return null;
        const isHere = (at: Gap["under"]): boolean => at.line === annotation.lineNumber && at.side === side;
        const gap = gapsIn(section.file).find(({ under }) => isHere(under));
        return (
          <>
            {props.renderSpot(section, section.spots.find(isHere))}
            {gap && props.renderGap(section, gap)}
          </>
        );
      }}
    />
  );
}
