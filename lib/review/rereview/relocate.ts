import { anchorQuote, findQuote } from "@/lib/review/anchor";
import type { ChangedFile } from "@/lib/review/diff";
import { NO_PLACE, type Nearness, type Place } from "@/lib/review/finding";
import { splitLines } from "@/lib/review/suggestion";
import { editsBetween, followRange } from "./line-map";

/** Shorter code, such as `return null;`, stands in many places without being the same. */
const DISTINCTIVE_CHARACTERS = 20;
const MAX_REPLACEMENT_LINES = 12;
/** An edit within this many lines of a place is beside it. */
export const NEIGHBOURING_LINES = 4;

export interface Relocated extends Place {
  /** `on`: the code that it was anchored on is not there any more. Code that moved has new neighbours, so is `beside`. */
  edited: Nearness;
}

export interface FileVersions {
  /** Its name now. */
  path: string;
  /** Null where the file does not exist or cannot be read. */
  before: string | null;
  after: string | null;
}

/** Follows places in one file to a later commit, by the code and never by the line number alone. */
export function relocator({ path, before, after }: FileVersions, changes: ChangedFile[]): (place: Place) => Relocated {
  const afterLines = splitLines(after ?? "");
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  const edits = before === after ? [] : editsBetween(trimmed(splitLines(before ?? "")), trimmed(afterLines));
  const hunks = changes.find((file) => file.path === path)?.hunks ?? [];
  const linesAt = (from: number, to: number): Place => ({
    path,
    lines: { side: "head", start: from + 1, end: to },
    originalCode: afterLines.slice(from, to).join("\n"),
    suggestedCode: null,
  });

  return (place) => {
    const { lines, originalCode: quote } = place;
    const unchanged = (now: Place, amidEdits: boolean): Relocated => ({
      ...now,
      suggestedCode: now.originalCode === quote ? place.suggestedCode : null,
      edited: amidEdits || now.originalCode !== quote ? "beside" : "elsewhere",
    });
    const lost: Relocated = { ...NO_PLACE, path, edited: "on" };
    if (!lines || quote === null) return { ...lost, edited: before === after ? "elsewhere" : "on" };
    if (lines.side === "base") {
      const deleted = anchorQuote({ path, headText: null, hunks, quote, lineHint: lines.start, suggestedCode: null });
      return deleted ? unchanged(deleted, before !== after) : lost;
    }

    const followed = followRange(edits, lines.start - 1, lines.end);
    if (before !== null && after !== null && !followed.touched) {
      const around = followRange(edits, lines.start - 1 - NEIGHBOURING_LINES, lines.end + NEIGHBOURING_LINES);
      return unchanged(linesAt(followed.from, followed.to), around.touched);
    }

    // A copy that was already there is another place, and not this one moved.
    const arrived = findQuote(after ?? "", quote).filter(
      ({ start, end, before: lead, after: trail }) =>
        lead + trail === "" &&
        (before === null || edits.some(({ afterFrom, afterTo }) => afterFrom < end && start <= afterTo)),
    );
    const [moved] = arrived.sort((a, b) => Math.abs(a.start - followed.from) - Math.abs(b.start - followed.from));
    if (moved) return unchanged(linesAt(moved.start - 1, moved.end), true);

    const replaced =
      followed.to > followed.from && followed.to - followed.from <= lines.end - lines.start + MAX_REPLACEMENT_LINES;
    return after !== null && replaced ? { ...linesAt(followed.from, followed.to), edited: "on" } : lost;
  };
}

/** Whether code that left its file can be recognised in another. */
export function isDistinctive(code: string): boolean {
  return code.replace(/\s/g, "").length >= DISTINCTIVE_CHARACTERS;
}
