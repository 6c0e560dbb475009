import { fromMarkdown } from "mdast-util-from-markdown";
import { z } from "zod";
import type { Posted } from "@/lib/github/types";
import { wordOverlap } from "@/lib/review/duplicates";
import type { Finding } from "@/lib/review/finding";
import { isDistinctive } from "@/lib/review/rereview/relocate";
import { findingIdOf, isSameLogin } from "./markers";

// A review with no database gives each finding an id that says what and where it is. The id goes into the finding's
// marker, so a later run can tell from GitHub alone which of its findings were posted.

const PREFIX = "at.";
const MAX_LINES = 6;
const MAX_LINE_CHARACTERS = 100;
const SAME_TITLE = 0.7;

const traitsSchema = z.object({
  path: z.string().nullable(),
  kind: z.string(),
  category: z.string(),
  title: z.string(),
  /** The longest of its lines, trimmed. */
  code: z.array(z.string()),
  /** Tells apart findings that are otherwise alike. */
  line: z.number().nullable(),
});
type Traits = z.infer<typeof traitsSchema>;

function traitsOf({ path, kind, category, title, originalCode, lines }: Finding): Traits {
  const code = (originalCode ?? "").split("\n").map((line) => line.trim().slice(0, MAX_LINE_CHARACTERS));
  const telling = code.filter((line) => /[\p{L}\d]/u.test(line)).sort((a, b) => b.length - a.length);
  return { path, kind, category, title, code: telling.slice(0, MAX_LINES), line: lines?.start ?? null };
}

function decode(id: string): Traits | null {
  try {
    return traitsSchema.parse(JSON.parse(Buffer.from(id.slice(PREFIX.length), "base64url").toString()));
  } catch {
    return null;
  }
}

/** The ids in our own posts, with where each stands. A look-alike inside quoted code is no HTML block, and does not count. */
export function postedIds(posts: Posted[], sender: string): Map<string, string> {
  const ours = posts.filter(({ author }) => isSameLogin(author, sender));
  return new Map(
    ours.flatMap(({ body, htmlUrl }) =>
      fromMarkdown(body).children.flatMap((node) => {
        const id = node.type === "html" ? findingIdOf({ author: sender, body: node.value }, sender) : null;
        return id?.startsWith(PREFIX) ? [[id, htmlUrl] as const] : [];
      }),
    ),
  );
}

/** Above zero when both are one defect: the same code and the same sort in any words, or the same words in the same file. */
function likeness(posted: Traits, found: Traits, paths: Set<string>): number {
  const shared = found.code.filter((line) => posted.code.includes(line));
  const renamed = posted.path !== null && !paths.has(posted.path);
  if (posted.path !== found.path && !renamed) return 0;
  const title = wordOverlap(posted.title, found.title);
  const sameLines = shared.length > 0 && shared.length === Math.max(posted.code.length, found.code.length);
  const onSameCode =
    sameLines ||
    shared.some(isDistinctive) ||
    (shared.length > 0 && shared.length === Math.min(posted.code.length, found.code.length));
  const sameSort = posted.category === found.category || (sameLines && posted.kind === found.kind);
  return (onSameCode && sameSort) || title >= SAME_TITLE
    ? 1 + title + Number(sameLines) + Number(posted.category === found.category)
    : 0;
}

/**
 * For each finding, the id of the posted one that it repeats, or else a new one. A posted finding stands for only one,
 * so that a second defect of the same sort on its line is still posted.
 *
 * @param findings redacted, since their ids hold their words
 * @param paths those that the change touches now
 */
export function selfDescribingIds(
  findings: Finding[],
  posted: Iterable<string>,
  paths: Set<string>,
): Map<string, string> {
  const earlier = [...posted].flatMap((id) => {
    const traits = decode(id);
    return traits ? { id, traits } : [];
  });
  const pairs = findings.flatMap((finding) => {
    const statements = [finding, ...finding.filings.map((filing) => ({ ...finding, ...filing }))].map(traitsOf);
    return earlier.map(({ id, traits }) => ({
      own: finding.id,
      id,
      score: Math.max(...statements.map((each) => likeness(traits, each, paths))),
    }));
  });
  const ids = new Map<string, string>();
  const taken = new Set<string>();
  for (const { own, id } of pairs.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (ids.has(own) || taken.has(id)) continue;
    ids.set(own, id);
    taken.add(id);
  }
  return new Map(
    findings.map((finding) => [
      finding.id,
      ids.get(finding.id) ?? PREFIX + Buffer.from(JSON.stringify(traitsOf(finding))).toString("base64url"),
    ]),
  );
}
