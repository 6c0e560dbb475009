import { useRef, useState } from "react";
import type { Selection } from "@/components/review/use-selection";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { Lines } from "@/lib/review/finding";
import type { Destination } from "./diff-viewer";
import { changesOf, extendLines, lineBeyond, type LinePick } from "./picks";
import type { Section } from "./sections";

export interface DiffCursor {
  /** The index of the current section. */
  current: number;
  destination: Destination | null;
  picked: LinePick | null;
  pick(pick: LinePick | null): void;
  goTo(index: number): void;
  /** Selects these lines and scrolls to them, or without any to the top of the file. */
  show(path: string, lines: Lines | null, align?: Destination["align"]): void;
  /** Follows a scroll, where `goTo` causes one. */
  scrolledTo(sectionId: string): void;
}

/** Where a person is in the diff, and the keys that move them. It follows the selected finding. */
export function useDiffCursor(sections: Section[], selection: Selection, linkedPath: string | null): DiffCursor {
  const linked = sections.find(({ id }) => id === linkedPath)?.id ?? null;
  const [currentId, setCurrentId] = useState(linked);
  const [destination, setDestination] = useState<Destination | null>(
    linked ? { sectionId: linked, lines: null } : null,
  );
  const [picked, pick] = useState<LinePick | null>(null);
  const current = Math.max(
    0,
    sections.findIndex(({ id }) => id === currentId),
  );

  function travel(to: Destination): void {
    setCurrentId(to.sectionId);
    setDestination(to);
  }

  const request = `${selection.id}:${selection.turn}`;
  const [followed, setFollowed] = useState("");
  const found = followed === request ? null : destinationOf(sections, selection.id);
  if (found) {
    setFollowed(request);
    if (!selection.toggled) travel(found);
    pick(found.lines && { path: found.sectionId, lines: found.lines });
  }

  function goTo(index: number): void {
    const section = sections[index];
    if (!section) return;
    travel({ sectionId: section.id, lines: null });
    pick(null);
  }

  function moveToChange(by: 1 | -1): void {
    const from = picked ? sections.findIndex(({ id }) => id === picked.path) : current;
    for (let index = from; sections[index]; index += by) {
      const file = sections[index]?.file;
      const changes = file ? changesOf(file) : [];
      const next = index === from && picked ? changeBeyond(changes, picked, by) : changes.at(by === 1 ? 0 : -1);
      if (!next) continue;
      travel({ sectionId: next.path, lines: next.lines });
      return pick(next);
    }
  }

  function show(path: string, lines: Lines | null, align?: Destination["align"]): void {
    travel({ sectionId: path, lines, align });
    pick(lines && { path, lines });
  }

  function moveToLine(by: 1 | -1): void {
    const from = picked ? sections.findIndex(({ id }) => id === picked.path) : current;
    for (let index = from; sections[index]; index += by) {
      const file = sections[index]?.file;
      const lines = file && lineBeyond(file, index === from && picked ? picked.lines : null, by);
      if (lines) return show(file.path, lines, "nearest");
    }
  }

  /** The end of the selection that stays while the other moves. */
  const fixedLine = useRef(0);
  function extend(by: 1 | -1): void {
    const file = sections.find(({ id }) => id === picked?.path)?.file;
    if (!file || !picked) return moveToLine(by);
    const { start, end } = picked.lines;
    if (fixedLine.current !== start && fixedLine.current !== end) fixedLine.current = start;
    const lines = extendLines(file, picked.lines, fixedLine.current, by);
    const moved = lines.start === fixedLine.current ? lines.end : lines.start;
    travel({ sectionId: file.path, lines: { ...lines, start: moved, end: moved }, align: "nearest" });
    pick({ path: file.path, lines });
  }

  useShortcut("nextLine", () => moveToLine(1));
  useShortcut("previousLine", () => moveToLine(-1));
  useShortcut("extendDown", () => extend(1));
  useShortcut("extendUp", () => extend(-1));
  useShortcut("nextFile", () => goTo(current + 1));
  useShortcut("previousFile", () => goTo(current - 1));
  useShortcut("nextChange", () => moveToChange(1));
  useShortcut("previousChange", () => moveToChange(-1));
  return { current, destination, picked, pick, goTo, show, scrolledTo: setCurrentId };
}

function destinationOf(sections: Section[], findingId: string | null): Destination | null {
  for (const { id: sectionId, spots } of sections) {
    for (const { side, line, findings } of spots) {
      const finding = findings.find(({ id }) => id === findingId);
      if (!finding) continue;
      return { sectionId, lines: line > 0 ? { side, start: finding.lines?.start ?? line, end: line } : null };
    }
  }
  return null;
}

function changeBeyond(changes: LinePick[], { lines: from }: LinePick, by: 1 | -1): LinePick | undefined {
  const index = changes.findIndex(({ lines }) => lines.side === from.side && lines.start === from.start);
  if (index >= 0) return changes[index + by];
  return by === 1
    ? changes.find(({ lines }) => lines.start > from.start)
    : changes.findLast(({ lines }) => lines.start < from.start);
}
