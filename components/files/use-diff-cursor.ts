import { useState } from "react";
import type { Selection } from "@/components/review/use-selection";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { Destination } from "./diff-viewer";
import { changesOf, type LinePick } from "./picks";
import type { Section } from "./sections";

export interface DiffCursor {
  /** The index of the current section. */
  current: number;
  destination: Destination | null;
  picked: LinePick | null;
  pick(pick: LinePick | null): void;
  goTo(index: number): void;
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

  useShortcut("nextFile", () => goTo(current + 1));
  useShortcut("previousFile", () => goTo(current - 1));
  useShortcut("nextChange", () => moveToChange(1));
  useShortcut("previousChange", () => moveToChange(-1));
  return { current, destination, picked, pick, goTo, scrolledTo: setCurrentId };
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
