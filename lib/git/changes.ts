import type { Commits } from "@/lib/ports/checkout";
import type { ChangedFile, Hunk } from "@/lib/review/diff";
import { loadSecretRules } from "@/lib/secrets/redact";
import { usesGeneratedAttribute } from "./generated";
import type { GitContext } from "./git-process";
import { readDiff, SUBMODULE_MODE, SYMLINK_MODE, type FileDiff } from "./read-diff";
import { redactDiffs } from "./redact-diff";
import { loadSkipRule, pathsOf } from "./skip-reasons";

const MODE_NAMES: Record<string, string> = { [SYMLINK_MODE]: "symlink", [SUBMODULE_MODE]: "submodule" };

/** Takes three git processes as a rule and eight at most, however many files changed. */
export async function readChanges(store: GitContext, commits: Commits): Promise<ChangedFile[]> {
  const [diffs, usesAttribute] = await Promise.all([
    readDiff(store, commits),
    usesGeneratedAttribute(store, commits.baseSha),
    loadSecretRules(),
  ]);
  const skipReasonOf = await loadSkipRule(store, usesAttribute ? commits.baseSha : null, diffs);
  const judged = diffs.map((diff) => ({ ...diff, skipReason: skipReasonOf(diff) }));

  const textWithNul = judged.filter(({ withheld, skipReason }) => withheld && !skipReason);
  const recovered = await readAsText(store, commits, textWithNul);
  const files = judged.map((diff) => {
    const hunks = recovered.get(diff.path) ?? diff.hunks;
    const unread = diff.withheld && !recovered.has(diff.path);
    const skipReason = diff.skipReason ?? (unread ? "binary" : null);
    const shown = skipReason === "credential file" || skipReason === "binary" ? [] : hunks;
    return { ...diff, skipReason, hunks: shown, additions: count(hunks, "+"), deletions: count(hunks, "-") };
  });

  return (await redactDiffs(store, files)).map((file) => ({
    path: file.path,
    previousPath: statusOf(file) === "renamed" ? (file.before?.path ?? null) : null,
    status: statusOf(file),
    modeNote: modeNoteOf(file),
    additions: file.additions,
    deletions: file.deletions,
    hunks: file.hunks,
    skipReason: file.skipReason,
  }));
}

async function readAsText(store: GitContext, commits: Commits, diffs: FileDiff[]): Promise<Map<string, Hunk[]>> {
  if (diffs.length === 0) return new Map();
  const oldBlobs = new Map(diffs.map(({ path, before }) => [path, before?.blob]));
  const again = await readDiff(store, commits, diffs.flatMap(pathsOf));
  // Among fewer files git may pair renames differently, and those hunks would describe another change.
  const same = again.filter(({ path, before }) => oldBlobs.has(path) && oldBlobs.get(path) === before?.blob);
  return new Map(same.map(({ path, hunks }) => [path, hunks]));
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
  return MODE_NAMES[to ?? from ?? ""] ?? null;
}

function count(hunks: Hunk[], mark: "+" | "-"): number {
  let total = 0;
  for (const { lines } of hunks) for (const line of lines) if (line[0] === mark) total++;
  return total;
}
