import { numberedLines, type Hunk } from "@/lib/review/diff";
import { findSecrets, mayContinueSecret, redact } from "@/lib/secrets/redact";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import type { FileDiff } from "./read-diff";
import { textOf } from "./text";

/** By line number, the lines that redaction changes. */
type RedactedLines = Map<number, string>;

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
    if (afterKey || mayContinueSecret(text) || (await findSecrets(text)).length > 0) suspects.push(diff);
  }
  const blobs = suspects.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
  const redacted = await readRedactedLines(store, blobs);

  return diffs.map((diff) => {
    const before = redacted.get(diff.before?.blob ?? "");
    const after = redacted.get(diff.after?.blob ?? "");
    return before || after ? { ...diff, hunks: diff.hunks.map((hunk) => redactHunk(hunk, before, after)) } : diff;
  });
}

/** By blob; one without secrets has no entry. */
export async function readRedactedLines(store: GitContext, blobs: string[]): Promise<Map<string, RedactedLines>> {
  const byBlob = new Map<string, RedactedLines>();
  for await (const [id, bytes] of readBlobs(store, blobs)) {
    const text = textOf(bytes);
    const redacted = await redact(text);
    if (redacted === text) continue;
    const original = text.split("\n");
    const lines: RedactedLines = new Map();
    for (const [index, line] of redacted.split("\n").entries())
      if (line !== original[index]) lines.set(index + 1, line);
    byBlob.set(id, lines);
  }
  return byBlob;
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
