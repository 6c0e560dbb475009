import { shortenLine } from "./bulk-data";
import { numberedLines, type Hunk, type Side } from "./diff";
import type { Place } from "./finding";
import { codeLines, fitSuggestion, splitLines } from "./suggestion";

export interface AnchorRequest {
  path: string;
  /** Null when the change deleted the file. */
  headText: string | null;
  hunks: Hunk[];
  quote: string;
  lineHint: number | null;
  suggestedCode: string | null;
}

interface SourceLine {
  number: number;
  text: string;
}

export interface QuoteMatch {
  start: number;
  end: number;
  /** The whole of the matched lines. */
  code: string;
  /** What stands on the first line before the quote, and on the last line after it, without the indentation. */
  before: string;
  after: string;
}

/** Finds a reviewer's quote at the head, else among the deleted lines. Null when it is in neither. */
export function anchorQuote({ path, headText, hunks, quote, lineHint, suggestedCode }: AnchorRequest): Place | null {
  const diffLines = hunks.flatMap(numberedLines);
  const added = diffLines.flatMap(({ mark, newLine }) => (mark === "+" && newLine !== null ? newLine : []));
  const atHead = nearest(findQuote(headText ?? "", quote), lineHint, added);
  if (atHead)
    return placeOf(path, "head", atHead, suggestedCode === null ? null : replacement(atHead, quote, suggestedCode));

  const amongDeleted = hunks.flatMap((hunk) => {
    const lines = numberedLines(hunk);
    const deleted = lines.flatMap(({ mark, oldLine }) => (mark === "-" && oldLine !== null ? oldLine : []));
    const old = lines.flatMap(({ oldLine, text }) => (oldLine === null ? [] : { number: oldLine, text }));
    return matchLines(old, quote).filter(touchesAny(deleted));
  });
  const atBase = nearest(amongDeleted, lineHint, []);
  return atBase ? placeOf(path, "base", atBase, null) : null;
}

/** Every place where `quote` stands in `text`, whatever its indentation and blank lines. Both are taken as a diff shows them. */
export function findQuote(text: string, quote: string): QuoteMatch[] {
  return matchLines(
    splitLines(text).map((line, index) => ({ number: index + 1, text: shortenLine(line) })),
    quote,
  );
}

function matchLines(source: SourceLine[], quote: string): QuoteMatch[] {
  const wanted = splitLines(quote)
    .map((line) => shortenLine(line).trim())
    .filter(Boolean);
  const filled = source.flatMap(({ text }, index) => (text.trim() === "" ? [] : { index, text: text.trim() }));
  const needle = wanted.join("\n");
  if (needle === "") return [];

  return filled.flatMap((first, position) => {
    const last = filled[position + wanted.length - 1];
    if (!last || !first.text.includes(wanted[0] ?? "")) return [];
    const window = filled
      .slice(position, position + wanted.length)
      .map(({ text }) => text)
      .join("\n");
    const at = indexOfWhole(window, needle);
    if (at === -1) return [];
    const lines = source.slice(first.index, last.index + 1);
    const start = lines[0]?.number ?? 1;
    const code = lines.map(({ text }) => text).join("\n");
    return {
      start,
      end: start + lines.length - 1,
      code,
      before: window.slice(0, at),
      after: window.slice(at + needle.length),
    };
  });
}

/** `x = 1` is not a quote of `max = 10`. */
function indexOfWhole(text: string, needle: string): number {
  const splitsWord = (at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));
  let at = text.indexOf(needle);
  while (at !== -1 && (splitsWord(at) || splitsWord(at + needle.length))) at = text.indexOf(needle, at + 1);
  return at;
}

/** Without a hint, the match that the change touched is the one meant. */
function nearest(matches: QuoteMatch[], lineHint: number | null, changedLines: number[]): QuoteMatch | undefined {
  const touched = new Set(matches.filter(touchesAny(changedLines)));
  const untouched = (match: QuoteMatch): number => Number(!touched.has(match));
  const partial = ({ before, after }: QuoteMatch): number => Number(before + after !== "");
  const away = (match: QuoteMatch): number => (lineHint === null ? 0 : distance(match, lineHint));
  return matches.toSorted((a, b) => away(a) - away(b) || untouched(a) - untouched(b) || partial(a) - partial(b))[0];
}

/** A quote such as `}` may match thousands of times in a file with thousands of changed lines. */
function touchesAny(lines: number[]): (match: QuoteMatch) => boolean {
  const wanted = new Set(lines);
  return ({ start, end }) => {
    for (let line = start; line <= end; line++) if (wanted.has(line)) return true;
    return false;
  };
}

function distance({ start, end }: QuoteMatch, line: number): number {
  return Math.max(start - line, line - end, 0);
}

/** A suggestion replaces whole lines, so one for part of a line gets the rest of that line around it. */
function replacement({ code, before, after }: QuoteMatch, quote: string, suggestedCode: string): string | null {
  if (before + after === "") return fitSuggestion(code, suggestedCode, quote);
  const given = codeLines(suggestedCode).join("\n").trim();
  const alreadyWholeLine = before !== "" && given.startsWith(before.trimEnd());
  const ending = alreadyWholeLine && given.endsWith(after.trimStart()) ? "" : after;
  const doubledEnd = before === "" && given.endsWith(after.trimStart()) && !quote.trimEnd().endsWith(after.trimStart());
  return fitSuggestion(code, (alreadyWholeLine ? "" : before) + given + (doubledEnd ? "" : ending), quote);
}

function placeOf(path: string, side: Side, { start, end, code }: QuoteMatch, suggestedCode: string | null): Place {
  return { path, lines: { side, start, end }, originalCode: code, suggestedCode };
}
