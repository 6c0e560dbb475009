/** `head` lines are numbered in the new file, `base` (deleted) lines in the file at the merge base. */
export type Side = "head" | "base";

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** What git prints after the second `@@`, usually the enclosing function. */
  context: string;
  /** Each starts with " ", "+" or "-", and has no line ending (CR included). */
  lines: string[];
}

export const SKIP_REASONS = [
  "binary",
  "generated",
  "lock file",
  "credential file",
  "path filter",
  "mistaken path filter",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export interface ChangedFile {
  /** The path at the head; for a deleted file, the path it had. */
  path: string;
  previousPath: string | null;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Set when the mode changed, or the entry is not a plain file: `100644 → 100755`, `symlink`, `submodule`. */
  modeNote: string | null;
  additions: number;
  deletions: number;
  /** Secrets are redacted. Empty for binary and credential files, and for pure renames. */
  hunks: Hunk[];
  /** The stated rule that keeps this file from the reviewers. */
  skipReason: SkipReason | null;
}

export function byPath(files: ChangedFile[]): Map<string, ChangedFile> {
  return new Map(files.map((file) => [file.path, file]));
}

/** Stands where a secret was. Redaction keeps the number of lines, so line numbers hold. */
export const REDACTED = "[REDACTED]";

export interface DiffLine {
  mark: " " | "+" | "-";
  text: string;
  oldLine: number | null;
  newLine: number | null;
}

export function numberedLines(hunk: Hunk): DiffLine[] {
  let oldLine = hunk.oldStart;
  let newLine = hunk.newStart;
  return hunk.lines.map((line): DiffLine => {
    const text = line.slice(1);
    if (line.startsWith("+")) return { mark: "+", text, oldLine: null, newLine: newLine++ };
    if (line.startsWith("-")) return { mark: "-", text, oldLine: oldLine++, newLine: null };
    return { mark: " ", text, oldLine: oldLine++, newLine: newLine++ };
  });
}
