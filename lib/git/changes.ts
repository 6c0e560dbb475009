import type { Commits } from "@/lib/ports/checkout";
import { withoutBulkData, type OutputLines } from "@/lib/review/bulk-data";
import { REDACTED, type ChangedFile, type Hunk } from "@/lib/review/diff";
import { isNotebook, outputLines } from "@/lib/review/notebook";
import { loadSecretRules } from "@/lib/secrets/redact";
import { readBlobFacts, type BlobFacts } from "./blob-facts";
import { readGeneratedAttribute, usesGeneratedAttribute } from "./generated";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import { readAsText, readDiff, SUBMODULE_MODE, SYMLINK_MODE, type FileDiff } from "./read-diff";
import { redactDiffs } from "./redact-diff";
import { pathsOf, skipReasonOf } from "./skip-reasons";
import { textOf } from "./text";

const MODE_NAMES: Record<string, string> = { [SYMLINK_MODE]: "symlink", [SUBMODULE_MODE]: "submodule" };
const EXECUTABLE_MODE = "100755";

export interface Changes {
  /** With their bulk data, which may hold a secret too. */
  whole: ChangedFile[];
  shown: ChangedFile[];
}

/** Takes three git processes as a rule and nine at most, however many files changed. */
export async function readChanges(store: GitContext, commits: Commits): Promise<Changes> {
  const [diffs, usesAttribute] = await Promise.all([
    readDiff(store, commits),
    usesGeneratedAttribute(store, commits.baseSha),
    loadSecretRules(),
  ]);
  const [factsOf, attribute] = await Promise.all([
    readBlobFacts(store, diffs),
    usesAttribute ? readGeneratedAttribute(store, commits.baseSha, diffs.flatMap(pathsOf)) : new Map(),
  ]);
  const judged = diffs.map((diff) => ({ ...diff, skipReason: skipReasonOf(diff, factsOf, attribute) }));

  const withheldText = judged.filter(({ withheld, skipReason }) => withheld && !skipReason);
  (await readAsText(store, withheldText)).forEach((patch, index) => Object.assign(withheldText[index] ?? {}, patch));
  const files = judged.map(({ hunks, ...diff }) => {
    const shown = diff.skipReason === "credential file" || diff.skipReason === "binary" ? [] : hunks;
    return { ...diff, hunks: shown, additions: count(hunks, "+"), deletions: count(hunks, "-") };
  });

  const notebooks = files.filter(({ path, skipReason }) => !skipReason && isNotebook(path));
  const [redacted, outputs] = await Promise.all([redactDiffs(store, files), readOutputLines(store, notebooks)]);
  const whole = redacted.map((file): ChangedFile => ({
    path: file.path,
    previousPath: statusOf(file) === "renamed" ? (file.before?.path ?? null) : null,
    status: statusOf(file),
    modeNote: modeNoteOf(file),
    additions: file.additions,
    deletions: file.deletions,
    hunks: file.hunks.map(withoutSecretBytes),
    skipReason: file.skipReason,
    ...(!file.skipReason && formatOf(file, factsOf(file.before), factsOf(file.after))),
  }));
  return { whole, shown: whole.map((file) => withoutBulkData(file, outputs.get(file.path))) };
}

async function readOutputLines(store: GitContext, notebooks: FileDiff[]): Promise<Map<string, OutputLines>> {
  const blobs = notebooks.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
  const byBlob = new Map<string | null | undefined, Set<number>>();
  for await (const [id, bytes] of readBlobs(store, blobs)) byBlob.set(id, outputLines(textOf(bytes)));
  const linesOf = (version: FileDiff["before"]): Set<number> => byBlob.get(version?.blob) ?? new Set();
  return new Map(
    notebooks.map(({ path, before, after }) => [path, { before: linesOf(before), after: linesOf(after) }]),
  );
}

/** The invalid bytes that a redacted line's note lists may be those of its secret. */
function withoutSecretBytes(hunk: Hunk): Hunk {
  if (!hunk.notes) return hunk;
  const notes = Object.entries(hunk.notes).map(([index, note]) => [
    index,
    hunk.lines[Number(index)]?.includes(REDACTED) ? note.replace(/: bytes [^;]*/, "") : note,
  ]);
  return { ...hunk, notes: Object.fromEntries(notes) };
}

function formatOf(
  { lineEndings }: FileDiff,
  before: BlobFacts | undefined,
  after: BlobFacts | undefined,
): Pick<ChangedFile, "encoding" | "formatNote"> {
  const from = (before ?? after)?.encoding ?? "UTF-8";
  const to = (after ?? before)?.encoding ?? "UTF-8";
  const formatNote = [from !== to ? `${from} → ${to}` : to !== "UTF-8" && to, lineEndings].filter(Boolean).join("; ");
  return { ...(to !== "UTF-8" && { encoding: to }), ...(formatNote && { formatNote }) };
}

function statusOf({ before, after }: FileDiff): ChangedFile["status"] {
  if (!before) return "added";
  if (!after) return "deleted";
  return before.path === after.path ? "modified" : "renamed";
}

function modeNoteOf({ before, after }: FileDiff): string | null {
  const from = before?.mode;
  const to = after?.mode;
  if (from && to && from !== to) return `${MODE_NAMES[from] ?? from} → ${MODE_NAMES[to] ?? to}`;
  if (!from && to === EXECUTABLE_MODE) return "executable";
  return MODE_NAMES[to ?? from ?? ""] ?? null;
}

function count(hunks: Hunk[], mark: "+" | "-"): number {
  let total = 0;
  for (const { lines } of hunks) for (const line of lines) if (line[0] === mark) total++;
  return total;
}
