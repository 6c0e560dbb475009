import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";
import { countRemarks } from "@/components/comments/remarks";
import type { Selection } from "@/components/review/use-selection";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { FileCoverage } from "@/lib/review/coverage";
import { isLive } from "@/lib/review/finding";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { plural } from "@/lib/util/format";
import { gapsIn } from "./diff-items";
import { SectionHeader, type FileAction } from "./section-header";
import type { Section } from "./sections";
import type { DiffCursor } from "./use-diff-cursor";
import { rangesAround, type Expansion } from "./use-expansion";
import type { Viewed } from "./use-viewed";

interface Board {
  sections: Section[];
  coverage: Map<string, FileCoverage>;
  cursor: DiffCursor;
  selection: Selection;
  expansion: Expansion;
  viewed: Viewed;
}

/** What a person does to one file, by its header or by a key: fold it, open more of it, mark it. Gives that header. */
export function useFileActions(board: Board): (section: Section) => ReactNode {
  const { sections, coverage, cursor, selection, expansion, viewed } = board;
  const isViewed = (id: string): boolean => viewed.states?.get(id) === "viewed";
  const hasMore = (file: DiffFile | null): file is DiffFile =>
    file !== null && (expansion.isWhole(file.path) || gapsIn(file).some(({ hidesChanges }) => !hidesChanges));

  const latestCursor = useRef(cursor);
  /** Lines that open above the selection would push it out of view. */
  async function keepSelection(path: string, changing: Promise<boolean>): Promise<void> {
    if (!(await changing)) return;
    const { picked, current, show } = latestCursor.current;
    if (picked?.path === path && sections[current]?.id === path) show(path, picked.lines, "nearest");
  }

  function toggle(action: FileAction, id: string | undefined): void {
    const index = sections.findIndex((section) => section.id === id);
    const section = sections[index];
    if (!section) return;
    const isFolded = viewed.folded.has(section.id);
    if (action === "fold") {
      viewed.fold(section.id, !isFolded);
      // Folded from far down in it, the view would land somewhere in the next files.
      if (!isFolded && index === cursor.current) cursor.goTo(index);
    } else if (action === "whole" && hasMore(section.file)) {
      if (isFolded) viewed.fold(section.id, false);
      if (!isFolded || !expansion.isWhole(section.id))
        void keepSelection(section.id, expansion.toggleWhole(section.id));
    } else if (action === "viewed" && section.file && viewed.states) {
      const wasViewed = isViewed(section.id);
      viewed.mark(section.id, !wasViewed);
      const rest = [...sections.slice(index + 1), ...sections.slice(0, index)];
      const next = wasViewed ? undefined : rest.find((each) => each.file && !isViewed(each.id));
      cursor.goTo(next ? sections.indexOf(next) : index);
    }
  }
  // The headers are not drawn again at each key, so their one callback stays the same.
  const latest = useRef(toggle);
  useLayoutEffect(() => {
    latest.current = toggle;
    latestCursor.current = cursor;
  });
  const onToggle = useCallback((action: FileAction, id: string) => latest.current(action, id), []);

  const current = sections[cursor.current];
  useShortcut("toggleViewed", ({ repeat }) => repeat || toggle("viewed", current?.id));
  useShortcut("toggleFold", () => toggle("fold", current?.id));
  useShortcut("wholeFile", () => toggle("whole", current?.id));
  useShortcut("moreContext", () => {
    const file = current?.file ?? null;
    if (!hasMore(file)) return;
    viewed.fold(file.path, false);
    const ranges = rangesAround(file, cursor.picked?.path === file.path ? cursor.picked.lines : null);
    void keepSelection(file.path, expansion.show(file.path, ranges));
  });

  // Whatever a person goes to is shown, though its file is folded or its lines lie outside the hunks.
  const open = useEffectEvent((id: string) => viewed.folded.has(id) && viewed.fold(id, false));
  const { destination } = cursor;
  useEffect(() => {
    if (destination?.lines || destination?.align) open(destination.sectionId);
  }, [destination]);
  const showSelected = useEffectEvent(async (): Promise<boolean> => {
    for (const { id, spots } of sections) {
      const finding = spots.flatMap(({ findings }) => findings).find((each) => each.id === selection.id);
      if (!finding) continue;
      open(id);
      return !!finding.lines && expansion.reveal(id, finding.lines);
    }
    return false;
  });
  const follow = useEffectEvent(() => selection.select(selection.id));
  useEffect(() => {
    let isSelected = true;
    if (selection.id) void showSelected().then((hasMoved) => hasMoved && isSelected && follow());
    return () => void (isSelected = false);
  }, [selection.id, selection.turn]);

  return function renderHeader(section) {
    const { id, file } = section;
    const folded = viewed.folded.has(id);
    return (
      <SectionHeader
        id={id}
        file={file}
        coverage={coverage.get(id)}
        folded={folded}
        holds={folded ? contentsOf(section) : ""}
        whole={hasMore(file) ? expansion.isWhole(id) : null}
        viewed={file && viewed.states && (viewed.states.get(id) ?? "unviewed")}
        onToggle={onToggle}
      />
    );
  };
}

function contentsOf({ spots, remarks }: Section): string {
  const counts = { finding: spots.flatMap(({ findings }) => findings).filter(isLive).length, ...countRemarks(remarks) };
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
    .join(", ");
}
