import { numberedLines, type Hunk } from "@/lib/review/diff";
import { findSecrets, mayContinueSecret, redact } from "@/lib/secrets/redact";
import { groupBy } from "@/lib/util/collections";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import type { FileDiff } from "./read-diff";
import { textOf } from "./text";

/** By line number, the lines that redaction changes. */
type RedactedLines = Map<number, string>;

/** One version of a file. What is a secret in it depends on its name too. */
interface Version {
  path: string;
  blob: string | null;
}

/** Git takes any line that starts with a letter for the enclosing function, even this one. */
const LAST_LINE_OF_KEY = /^[A-Za-z0-9+/=]+($|\\n)/;

/**
 * A hunk may hold only the middle of a key. So wherever one shows a secret, or what could be part of one, both
 * versions of the file are redacted whole and the hunk takes its lines from them.
 */
export async function redactDiffs<T extends FileDiff>(store: GitContext, diffs: T[]): Promise<T[]> {
  const suspects: T[] = [];
  for (const diff of diffs) {
    const text = diff.hunks.map(({ context, lines }) => [context, ...lines.map(unmarked)].join("\n")).join("\n");
    const afterKey = diff.hunks.some(({ context }) => LAST_LINE_OF_KEY.test(context));
    const isExcerpt = diff.before && diff.after && diff.hunks.length > 0;
    const inDoubt = isExcerpt && (afterKey || diff.before?.path !== diff.path || mayContinueSecret(text, diff.path));
    if (inDoubt || (await findSecrets(text, diff.path)).length > 0) suspects.push(diff);
  }
  const versions = suspects.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const redacted = await readRedactedLines(store, versions);

  return diffs.map((diff) => {
    const before = diff.before ? redacted(diff.before) : undefined;
    const after = diff.after ? redacted(diff.after) : undefined;
    return before || after ? { ...diff, hunks: diff.hunks.map((hunk) => redactHunk(hunk, before, after)) } : diff;
  });
}

/** The look-up gives nothing for a version without secrets. */
export async function readRedactedLines(
  store: GitContext,
  versions: Version[],
): Promise<(version: Version) => RedactedLines | undefined> {
  const byBlob = groupBy(versions, ({ blob }) => blob ?? "");
  byBlob.delete("");
  const found = new Map<string, RedactedLines>();
  for await (const [blob, bytes] of readBlobs(store, [...byBlob.keys()])) {
    const text = textOf(bytes);
    for (const path of new Set(byBlob.get(blob)?.map((version) => version.path))) {
      const redacted = await redact(text, path);
      if (redacted === text) continue;
      const original = text.split("\n");
      const lines: RedactedLines = new Map();
      for (const [index, line] of redacted.split("\n").entries())
        if (line !== original[index]) lines.set(index + 1, line);
      found.set(`${blob} ${path}`, lines);
    }
  }
  return ({ blob, path }) => found.get(`${blob} ${path}`);
}

function redactHunk(hunk: Hunk, before?: RedactedLines, after?: RedactedLines): Hunk {
  const lines = numberedLines(hunk).map(
    ({ mark, text, oldLine, newLine }) => mark + (after?.get(newLine ?? 0) ?? before?.get(oldLine ?? 0) ?? text),
  );
  // The context is some earlier line of the old file, which may be one of its secrets.
  return { ...hunk, lines, context: before ? "" : hunk.context };
}

function unmarked(line: string): string {
  return line.slice(1);
}
