import { useRef } from "react";
import { toast } from "sonner";
import type { Remarks } from "@/components/comments/use-remarks";
import { useBoxes } from "@/components/comments/use-boxes";
import { requestFocus } from "@/components/comments/use-remark-focus";
import { newId } from "@/components/data/send-command";
import type { Selection } from "@/components/review/use-selection";
import { useCan } from "@/components/shell/viewer";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { Lines } from "@/lib/review/finding";
import type { ShownCommits } from "@/lib/services/reviews/diff-source";
import { codeAt, type LinePick } from "./picks";
import type { Section } from "./sections";
import type { DiffCursor } from "./use-diff-cursor";
import type { Expansion } from "./use-expansion";

interface Board extends Pick<Remarks, "remarks" | "mergeBaseSha"> {
  sections: Section[];
  commits: ShownCommits;
  cursor: DiffCursor;
  selection: Selection;
  expansion: Expansion;
}

/** Opens a box on these lines, or without any on the current file. Null for someone who may not comment. */
export function useCommenting(board: Board): ((pick: LinePick | null) => void) | null {
  const { sections, remarks, commits, mergeBaseSha, cursor } = board;
  const boxes = useBoxes();
  const canComment = useCan("triage");

  function comment(pick: LinePick | null): unknown {
    const file = (pick ? sections.find(({ id }) => id === pick.path) : sections[cursor.current])?.file;
    if (!file) return toast("Comments go on the files that this pull request changes.");
    const { path, previousPath } = file;
    const lines = pick?.lines ?? null;
    const isOld = lines?.side === "base";
    if (isOld && commits.since) return toast("To comment on deleted lines, show the whole pull request.");
    const commitSha = isOld ? mergeBaseSha : commits.headSha;
    if (!commitSha) return toast("The old version has not been read yet. Try again in a moment.");

    cursor.show(path, lines, "nearest");
    const open = remarks.find((it) => it.kind === "box" && !it.draft && it.path === path && isSame(it.lines, lines));
    if (open) return requestFocus(open.key);
    const anchor = { commitSha, path, previousPath, lines };
    return boxes.open({ id: newId(), anchor, originalCode: codeAt(file, lines), body: "", suggestedCode: null });
  }

  useShortcut("comment", () => comment(cursor.picked), { enabled: canComment });
  useThreadKeys(board);
  return canComment ? comment : null;
}

function isSame(one: Lines | null, other: Lines | null): boolean {
  return one?.side === other?.side && one?.start === other?.start && one?.end === other?.end;
}

/** They stop at drafts too, and at a finding that has a thread. */
function useThreadKeys({ sections, remarks, cursor, selection, expansion }: Board): void {
  const last = useRef<string | null>(null);

  function move(by: 1 | -1): unknown {
    const discussed = new Set(remarks.map((remark) => remark.kind === "thread" && remark.thread.findingId));
    const stops = sections.flatMap(({ id: path, spots }, section) =>
      spots.flatMap(({ side, line, findings, remarks }) => [
        ...findings.filter(({ id }) => discussed.has(id)).map(({ id }) => ({ key: id, section, place: null })),
        ...remarks.map(({ key, lines }) => {
          const shown = lines && line > 0 ? { side, start: lines.start, end: line } : null;
          return { key, section, place: { path, lines: shown, wanted: lines } };
        }),
      ]),
    );
    // A stop near the top of its file leaves the file before it at the top of the view.
    const from = cursor.picked ? sections.findIndex(({ id }) => id === cursor.picked?.path) : cursor.current;
    const index = stops.findIndex(({ key, section }) => key === last.current && section === from);
    const nearest =
      by === 1 ? stops.find(({ section }) => section >= from) : stops.findLast(({ section }) => section <= from);
    const next = (index >= 0 ? stops[index + by] : nearest) ?? stops.at(by === 1 ? 0 : -1);
    if (!next) return toast("There are no threads or drafts here.", { id: "no-threads" });
    last.current = next.key;
    if (!next.place) return selection.reveal(next.key);
    const { path, lines, wanted } = next.place;
    const arrive = (at: Lines | null): void => {
      cursor.show(path, at, "start");
      requestFocus(next.key, { ofField: false });
    };
    arrive(lines);
    return (
      wanted &&
      expansion.reveal(path, wanted).then((hasMoved) => hasMoved && last.current === next.key && arrive(wanted))
    );
  }

  useShortcut("nextThread", () => move(1));
  useShortcut("previousThread", () => move(-1));
}
