import { z } from "zod";
import type { PostedComment } from "@/lib/github/types";
import { wordOverlap } from "@/lib/review/duplicates";
import { PRIORITIES, isLive, isSerious, type Finding, type Lines, type Statement } from "@/lib/review/finding";

// Publishers that share no database give one defect different ids, so each posted finding carries traits that say what
// and where it is. Comparing them errs towards "different": a wrong match hides a defect, and a missed one repeats a comment.

const MAX_LINES = 6;
const MAX_LINE_CHARACTERS = 100;
/** Shares of words that two texts have in common. */
const SAME_TITLE = 0.75;
const RELATED_TITLE = 0.3;
const RELATED_CODE = 0.5;

const traitsSchema = z.object({
  path: z.string().nullable(),
  category: z.string(),
  priority: z.enum(PRIORITIES).optional(),
  title: z.string(),
  /** The longest of its lines, trimmed. */
  code: z.array(z.string()),
  /** Tells apart findings that are otherwise alike. */
  line: z.number().nullable(),
});
export type Traits = z.infer<typeof traitsSchema>;

/** A finding that stands on the pull request under one of our markers. */
export interface PostedFinding {
  /** The id that its publisher gave it. */
  markerId: string;
  traits: Traits;
  author: string;
  url: string;
  /** The comment that starts its thread; null for one in a review's body. */
  comment: PostedComment | null;
}

/** The commit that the findings are on, and the pull request's newest. */
export interface MatchFacts {
  reviewedSha: string;
  currentSha: string;
  /** The files that the change touches. */
  paths: ReadonlySet<string>;
}

export function traitsOf({ path, category, priority, title, originalCode, lines }: Statement): Traits {
  return { path, category, priority, title, code: tellingLines(originalCode ?? ""), line: lines?.start ?? null };
}

export function tellingLines(code: string): string[] {
  const lines = code.split("\n").map((line) => line.trim().slice(0, MAX_LINE_CHARACTERS));
  return lines
    .filter((line) => /[\p{L}\d]/u.test(line))
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_LINES);
}

export function encodeTraits(traits: Traits): string {
  return Buffer.from(JSON.stringify(traits)).toString("base64url");
}

export function decodeTraits(text: string): Traits | null {
  try {
    return traitsSchema.parse(JSON.parse(Buffer.from(text, "base64url").toString()));
  } catch {
    return null;
  }
}

/** The lines of an inline comment in the reviewed commit. Null once that code has changed, and where GitHub cannot tell. */
export function linesAt(comment: PostedComment, reviewedSha: string, currentSha: string): Lines | null {
  if (comment.originalSha === reviewedSha) return comment.original;
  return reviewedSha === currentSha ? comment.current : null;
}

/**
 * The posted findings that each finding repeats, by its id. A posted finding stands for one finding only, so that a second
 * defect on its line is still posted.
 *
 * @param findings redacted, as the posted ones were
 */
export function matchPosted(
  findings: Finding[],
  posted: PostedFinding[],
  facts: MatchFacts,
): Map<string, PostedFinding[]> {
  const pairs = posted
    .flatMap((earlier) => findings.map((finding) => ({ earlier, finding, score: scoreOf(earlier, finding, facts) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const matches = new Map<string, PostedFinding[]>();
  const taken = new Set<PostedFinding>();
  for (const { earlier, finding } of pairs) {
    const own = matches.get(finding.id) ?? [];
    // A defect can have been posted twice, but only its title shows that the second is a copy.
    const isCopy = own.every(({ traits }) => wordOverlap(traits.title, earlier.traits.title) >= SAME_TITLE);
    if (taken.has(earlier) || !isCopy) continue;
    matches.set(finding.id, [...own, earlier]);
    taken.add(earlier);
  }
  return matches;
}

function scoreOf(posted: PostedFinding, finding: Finding, facts: MatchFacts): number {
  const { path, title } = posted.traits;
  // After a restore, a step that runs again can give an id that was used before to another finding.
  const sameId = finding.filings.some(({ id }) => id === posted.markerId);
  if (sameId && (path === finding.path || title === finding.title)) return Number.MAX_SAFE_INTEGER;
  const score = Math.max(...[finding, ...finding.filings].map((statement) => likeness(posted, statement, facts)));
  return score > 0 && isLive(finding) ? score + 0.01 : score;
}

/** Above zero when both are one defect. The less the code shows that, the more the words must. */
function likeness(posted: PostedFinding, statement: Statement, facts: MatchFacts): number {
  const was = posted.traits;
  const moved = was.path !== statement.path;
  if (moved && (was.path === null || statement.path === null || facts.paths.has(was.path))) return 0;
  const now = traitsOf(statement);
  const code = compareCode(posted, statement.lines, now, facts);
  if (code === "different") return 0;

  const title = wordOverlap(was.title, now.title);
  const isGraver = isSerious(statement) && was.priority !== undefined && !isSerious({ priority: was.priority });
  const sameSort = was.category === now.category && !isGraver;
  const needed = { same: sameSort ? 0 : RELATED_TITLE, overlapping: RELATED_TITLE, unknown: SAME_TITLE }[code];
  if (title < needed || (moved && code === "unknown")) return 0;
  const nearness = 1 / (2 + Math.abs((was.line ?? 0) - (now.line ?? 0)));
  return 1 + 2 * title + Number(code === "same") + Number(sameSort) / 2 + nearness / 10;
}

/** With `same`, the finding stands where the posted one does, and none of that code has changed since. */
function compareCode(
  { traits: was, comment }: PostedFinding,
  lines: Lines | null,
  now: Traits,
  { reviewedSha, currentSha }: MatchFacts,
): "same" | "overlapping" | "unknown" | "different" {
  const at = comment?.path === now.path ? linesAt(comment, reviewedSha, currentSha) : null;
  if (at && lines) {
    if (at.side !== lines.side || at.end < lines.start || lines.end < at.start) return "different";
    if (comment?.originalSha === reviewedSha || (at.start <= lines.start && lines.end <= at.end)) return "same";
  }
  const shared = now.code.filter((line) => was.code.includes(line)).length;
  // Where the traits hold only a part of the code, the rest may have changed.
  const isWhole = was.code.length < MAX_LINES && was.code.every(({ length }) => length < MAX_LINE_CHARACTERS);
  if (shared > 0 && shared === now.code.length && shared === was.code.length && isWhole) return "same";
  if (shared > 0 || (at && lines)) return "overlapping";
  if (was.code.length === 0 || now.code.length === 0) return "unknown";
  return wordOverlap(spaced(was.code), spaced(now.code)) >= RELATED_CODE ? "unknown" : "different";
}

function spaced(code: string[]): string {
  return code.join(" ").replaceAll(".", " ");
}
