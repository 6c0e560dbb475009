import { createTwoFilesPatch, diffArrays } from "diff";
import type { NewReview, ReviewComment } from "@/lib/github/types";
import { shortSha } from "@/lib/util/format";
import type { FixWords } from "@/lib/review/publish/fix-words";
import { fenced, MAX_BLOCK } from "@/lib/review/publish/fence";
import { SIGNATURE } from "@/lib/review/publish/finding-text";
import { inertLine } from "@/lib/review/publish/inert";
import { writeMarker } from "@/lib/review/publish/markers";
import { MAX_BODY } from "@/lib/review/publish/paginate";
import { commentAt, type Commentable, type HunkRange } from "@/lib/review/publish/place";

/** The search for a diff is quadratic in the lines that differ. */
const MAX_EDITS = 4_000;
const MAX_SUGGESTIONS = 50;
/** GitHub promises nothing of how it applies these, and Postgres would not store a NUL. */
const NOT_VERBATIM = /[\r\0\uFEFF]/;

interface Version {
  exact: string;
  /** Redacted, with the same number of lines. */
  shown: string;
}

/** Null where the file does not exist. */
export interface PatchedFile {
  path: string;
  before: Version | null;
  after: Version | null;
}

export interface PatchToSuggest extends FixWords {
  key: string;
  headSha: string;
  files: PatchedFile[];
  commentable: Commentable;
  /** Where the patch can be downloaded. */
  url: string;
}

/** Lines `start` up to `end` give way to the new file's `from` up to `to`, all counted from 0. */
interface Replacement {
  start: number;
  end: number;
  from: number;
  to: number;
}

/**
 * One review whose suggestions, and then the diff in its body, give exactly the patch. `plainBody` has all of it as a diff,
 * for when GitHub refuses an anchor.
 */
export function suggestPatch(patch: PatchToSuggest): Omit<NewReview, "event"> & { plainBody: string } {
  const suggestions: { path: string; start: number; end: number; code: string }[] = [];
  const rest = patch.files.map((file) => {
    const { path, before, after } = file;
    if (!before || !after) return file;
    const fitting = replacementsIn(before, after, patch.commentable.get(path) ?? []);
    const chosen = fitting.slice(0, MAX_SUGGESTIONS - suggestions.length);
    const lines = linesOf(after.exact);
    for (const { start, end, from, to } of chosen)
      suggestions.push({ path, start: start + 1, end, code: lines.slice(from, to).join("").slice(0, -1) });
    const apply = (text: string): string =>
      chosen
        .reduceRight(
          (old, { start, end, from, to }) => old.toSpliced(start, end - start, lines.slice(from, to).join("")),
          linesOf(text),
        )
        .join("");
    return { path, before: { exact: apply(before.exact), shown: apply(before.shown) }, after };
  });
  const left = rest.filter(({ before, after }) => before?.exact !== after?.exact);
  const comments = suggestions.map(({ path, start, end, code }, index): ReviewComment => {
    const part = suggestions.length > 1 ? `Part ${index + 1} of ${suggestions.length} of a fix` : "A fix";
    const more = left.length > 0 ? " The review's text has the rest of it." : "";
    const body = [`${part} (**${patch.label}**).${more}`, fenced(code, "suggestion"), SIGNATURE].join("\n\n");
    return commentAt(path, { side: "head", start, end }, body);
  });
  return {
    commitId: patch.headSha,
    body: bodyOf(patch, comments.length, left),
    comments,
    plainBody: bodyOf(patch, 0, patch.files),
  };
}

/** Each with its line ending. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The changes that GitHub takes as a suggestion and applies to the byte. No two share a line. */
function replacementsIn(before: Version, after: Version, hunks: HunkRange[]): Replacement[] {
  const [old, now] = [linesOf(before.exact), linesOf(after.exact)];
  const [oldShown, nowShown] = [linesOf(before.shown), linesOf(after.shown)];
  if (old.length !== oldShown.length || now.length !== nowShown.length) return [];
  const fitting: Replacement[] = [];
  const fits = ({ start, end, from, to }: Replacement): boolean => {
    const [replaced, code] = [old.slice(start, end), now.slice(from, to)];
    const text = code.join("");
    return (
      start >= (fitting.at(-1)?.end ?? 0) &&
      end <= old.length &&
      hunks.some(({ newStart, newLines }) => start + 1 >= newStart && end < newStart + newLines) &&
      [...replaced, ...code].every((line) => line.endsWith("\n") && !NOT_VERBATIM.test(line)) &&
      text === nowShown.slice(from, to).join("") &&
      // One blank line would read as an empty block, which deletes.
      text !== "\n" &&
      fenced(text).length < MAX_BLOCK
    );
  };
  for (const change of changesBetween(old, now)) {
    const { start, end, from, to } = change;
    // A suggestion replaces at least one line, so an insertion takes in the line before it, or the one after.
    const wider = [
      { start: start - 1, end, from: from - 1, to },
      { start, end: end + 1, from, to: to + 1 },
    ];
    const fit = [...(end > start ? [change] : []), ...wider].find(fits);
    if (fit) fitting.push(fit);
  }
  return fitting;
}

/** At least one unchanged line stands between any two. */
function changesBetween(old: string[], now: string[]): Replacement[] {
  const changes: Replacement[] = [];
  let [end, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(old, now, { maxEditLength: MAX_EDITS }) ?? []) {
    const [start, from] = [end, to];
    if (!added) end += count;
    if (!removed) to += count;
    if (!added && !removed) continue;
    const last = changes.at(-1);
    if (last?.end === start && last.to === from) Object.assign(last, { end, to });
    else changes.push({ start, end, from, to });
  }
  return changes;
}

function bodyOf(patch: PatchToSuggest, suggestions: number, left: PatchedFile[]): string {
  const { askedBy, titles, label, meaning, headSha, url, key } = patch;
  const framed = (...middle: string[]): string =>
    [
      `A fix of ${shortSha(headSha)}, which ${inertLine(askedBy)} asked for:`,
      titles.map((title) => `- ${inertLine(title)}`).join("\n"),
      `Label: **${label}**. ${meaning}`,
      ...middle,
      SIGNATURE,
      writeMarker(key),
    ].join("\n\n");
  if (left.length === 0) {
    return framed(
      suggestions > 1
        ? `Apply all ${suggestions} suggestions in one batch: together they are the whole fix.`
        : "The suggestion is the whole fix.",
    );
  }

  const lead =
    suggestions > 0
      ? `**The ${suggestions > 1 ? `${suggestions} suggestions alone are` : "suggestion alone is"} not the whole fix**, and the label holds only for the whole. GitHub cannot take the rest as a suggestion, so apply it afterwards.`
      : "GitHub cannot take this fix as suggestions.";
  const download = `[download the whole patch](<${url}>)`;
  const diffs = left.map(diffOf);
  const diff = diffs.join("");
  const isExact = !/[\r\0]/.test(diff) && left.every((file) => diffOf(file) === diffOf(unredacted(file)));
  const whole = framed(
    `${lead} ${isExact ? "Use this diff, or" : "This diff hides secrets or has characters that a comment may lose, so"} ${download}.`,
    fenced(diff.slice(0, -1), "diff"),
  );
  return diffs.includes(undefined) || whole.length > MAX_BODY
    ? framed(`${lead} It is too long to show here: ${download}.`)
    : whole;
}

function unredacted({ path, before, after }: PatchedFile): PatchedFile {
  return {
    path,
    before: before && { ...before, shown: before.exact },
    after: after && { ...after, shown: after.exact },
  };
}

/** Undefined when too many lines differ. */
function diffOf({ path, before, after }: PatchedFile): string | undefined {
  const [from, to] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
  const options = { maxEditLength: MAX_EDITS, context: 3 };
  return createTwoFilesPatch(from, to, before?.shown ?? "", after?.shown ?? "", undefined, undefined, options)?.replace(
    /^=+\n/,
    "",
  );
}
