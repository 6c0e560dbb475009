import { braceExpand, escape, Minimatch } from "minimatch";
import { z } from "zod";
import { AppError } from "@/lib/app-error";

export type PathTest = (path: string) => boolean;

const MAX_CHARACTERS = 500;
const MAX_ALTERNATIVES = 100;
/** The time to match one path grows with these, in all the alternatives together. */
const MAX_WILDCARDS = 300;
const MAX_NEGATIONS = 4;
const OPTIONS = { dot: true, nonegate: true, nocomment: true, platform: "linux" } as const;

/** Parentheses are part of a name, as in `app/(shop)` and `*(1).png`, unless they can only mean a choice: `@(a)`, `*(a|b)`. */
const PARENTHESES_OF_A_NAME = /(?<![@!+\\])\(([^()|]*)\)/g;
/** `[id]` and `[[...slug]]` are both classes of characters and the names of routes. */
const BRACKETS_OF_A_NAME = /(?<![[\\])(?:\[\[[\w.=-]+\]\]|\[[\w.=-]+\])/g;

/** Why a glob is refused, or null. Past its own limits the matcher would drop alternatives without a word. */
export function globMistake(glob: string): string | null {
  if (glob.length > MAX_CHARACTERS) return `A glob may have at most ${MAX_CHARACTERS} characters`;
  const alternatives = braceExpand(glob, { braceExpandMax: MAX_ALTERNATIVES + 1 });
  if (alternatives.length > MAX_ALTERNATIVES)
    return `The braces of a glob may give at most ${MAX_ALTERNATIVES} alternatives`;
  if ((alternatives.join().match(/\*+|[?[]/g)?.length ?? 0) > MAX_WILDCARDS)
    return `A glob may have at most ${MAX_WILDCARDS} wildcards, counted in each of its alternatives`;
  const negations = glob.split("!(").length - 1;
  return negations > MAX_NEGATIONS ? `A glob may have !(…) at most ${MAX_NEGATIONS} times` : null;
}

export function checkGlob(glob: string, context: z.RefinementCtx): void {
  const message = globMistake(glob);
  if (message) context.addIssue({ code: "custom", message });
}

/** A glob as a person or a model gives it. */
export const globSchema = z.string().trim().min(1).superRefine(checkGlob);

/**
 * Matches as people expect from `.gitignore`: a pattern without a slash matches at any depth, a folder matches all that is
 * in it, and a later `!pattern` takes back an earlier match. A pattern also matches its own literal text, so that
 * `app/(shop)/[id]` means that folder. It never backtracks, and throws for a pattern with a `globMistake`.
 */
export function matchGlobs(patterns: string[]): PathTest {
  const rules = patterns.map((pattern) => {
    const mistake = globMistake(pattern);
    if (mistake) throw new AppError("invalid", `${mistake}: ${pattern.slice(0, 60)}…`);
    const negated = pattern.startsWith("!");
    return { negated, test: matchGlob(pattern.slice(Number(negated)).replace(/\/$/, "")) };
  });
  return (path) => rules.findLast(({ test }) => test(path))?.negated === false;
}

/** For globs that narrow something down: with none, or with only `!` ones, they start from every path. */
export function matchScope(patterns: string[]): PathTest {
  return matchGlobs(patterns.every((pattern) => pattern.startsWith("!")) ? ["**", ...patterns] : patterns);
}

function matchGlob(written: string): PathTest {
  const relative = written.replace(/^\.?\//, "");
  const glob = (written.includes("/") ? relative : `**/${relative}`)
    .replace(PARENTHESES_OF_A_NAME, "\\($1\\)")
    .replace(BRACKETS_OF_A_NAME, (name) => `@(${escape(name)}|${name})`);
  const itself = new Minimatch(glob, OPTIONS);
  const inside = new Minimatch(`${glob}/**`, OPTIONS);
  return (path) => path === relative || path.startsWith(`${relative}/`) || itself.match(path) || inside.match(path);
}
