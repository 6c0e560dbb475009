import { LRUCache } from "lru-cache";
import { git } from "./git";
import { readRef } from "./refs";
import type { Pull } from "./state";

const MAX_FILES = 3000;
const MAX_PATCH_CHANGES = 2000;
const MAX_PATCH_BYTES = 500_000;

const DIFF = ["diff", "-M50%", "-U3", "--inter-hunk-context=1"];
const STATUSES: Record<string, string> = { A: "added", D: "removed", R: "renamed", T: "changed" };

export interface DiffFile {
  filename: string;
  previous_filename?: string;
  status: string;
  additions: number;
  deletions: number;
  /** Absent for a binary file, a pure rename, and a diff that is too large. */
  patch?: string;
  tooLarge: boolean;
}

export interface HunkRange {
  LEFT: { start: number; count: number };
  RIGHT: { start: number; count: number };
}

export function baseOf(pull: Pull): string {
  return pull.mergedOnto ?? `refs/heads/${pull.baseRef}`;
}

/** Commits never change, and the same pull request is asked for again and again. */
const diffs = new LRUCache<string, string>({
  maxSize: 4_000_000,
  sizeCalculation: (text, key) => text.length + key.length,
});

async function threeDotDiff(gitDir: string, command: string[], pull: Pull, head: string): Promise<string> {
  const ends = [baseOf(pull), head].map((end) => (end.startsWith("refs/") ? readRef(gitDir, end) : end));
  const args = [...command, (await Promise.all(ends)).join("...")];
  const key = args.join(" ");
  const text = diffs.get(key) ?? (await git(gitDir, args));
  diffs.set(key, text);
  return text;
}

export function rawDiff(gitDir: string, pull: Pull, head: string): Promise<string> {
  return threeDotDiff(gitDir, DIFF, pull, head);
}

export async function diffCounts(
  gitDir: string,
  pull: Pull,
  head: string,
): Promise<Record<"changed_files" | "additions" | "deletions", number>> {
  const stats = await threeDotDiff(gitDir, ["diff", "-M50%", "--numstat"], pull, head);
  const rows = stats
    .split("\n")
    .filter(Boolean)
    .map((row) => row.split("\t"));
  // A binary file has a dash for each count.
  const total = (column: number): number => rows.reduce((sum, row) => sum + (Number(row[column]) || 0), 0);
  return { changed_files: rows.length, additions: total(0), deletions: total(1) };
}

/** The three-dot diff at `head`, as GitHub's file list has it. */
export async function diffFiles(gitDir: string, pull: Pull, head: string): Promise<DiffFile[]> {
  const [names, diff] = await Promise.all([
    threeDotDiff(gitDir, ["diff", "-M50%", "--name-status", "-z"], pull, head),
    rawDiff(gitDir, pull, head),
  ]);
  const sections = diff.split("\ndiff --git ");
  const entries = [...names.matchAll(/(?:R\d+\0([^\0]+)|([A-Z]))\0([^\0]+)\0/g)].slice(0, MAX_FILES);

  return entries.map(([, previous_filename, letter = "R", filename = ""]): DiffFile => {
    // Git prints a change of type (file to symlink) as a deletion and then an addition.
    const patch = sections
      .splice(0, letter === "T" ? 2 : 1)
      .map(hunksIn)
      .filter(Boolean)
      .join("\n");
    const count = (mark: string): number => patch.split(`\n${mark}`).length - 1;
    const [additions, deletions] = [count("+"), count("-")];
    const tooLarge = additions + deletions > MAX_PATCH_CHANGES || Buffer.byteLength(patch) > MAX_PATCH_BYTES;
    const override = pull.patchOverrides.findLast((entry) => entry.path === filename);
    const served = override ? override.patch : !tooLarge && patch;
    const status = STATUSES[letter] ?? "modified";
    return { filename, previous_filename, status, additions, deletions, patch: served || undefined, tooLarge };
  });
}

export function hunkRanges(patch: string): HunkRange[] {
  return [...patch.matchAll(/(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g)].map((header) => ({
    LEFT: { start: Number(header[1]), count: Number(header[2] ?? 1) },
    RIGHT: { start: Number(header[3]), count: Number(header[4] ?? 1) },
  }));
}

/** Where a line of `from` is in `to`; null when it was changed or removed. */
export async function followLine(
  gitDir: string,
  { path, line, from, to }: { path: string; line: number; from: string; to: string },
): Promise<number | null> {
  if (from === to) return line;
  let shift = 0;
  for (const { LEFT, RIGHT } of hunkRanges(await git(gitDir, ["diff", "-U0", from, to, "--", path]))) {
    // An insertion is numbered by the line that it follows.
    if (line < LEFT.start + (LEFT.count === 0 ? 1 : 0)) break;
    if (line < LEFT.start + LEFT.count) return null;
    shift += RIGHT.count - LEFT.count;
  }
  return line + shift;
}

function hunksIn(section: string): string {
  const start = section.indexOf("\n@@ ");
  return start < 0 ? "" : section.slice(start + 1);
}
