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
  /** By index in `lines`: what the text does not show, such as a BOM or a line ending that differs from the others. */
  notes?: Record<number, string>;
}

export const SKIP_REASONS = [
  "binary",
  "generated",
  "lock file",
  "credential file",
  "bulk data",
  "path filter",
  "mistaken path filter",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export interface ChangedFile {
  /** The path at the head; for a deleted file, the path it had. */
  path: string;
  previousPath: string | null;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Set when the mode changed, or the entry is not a plain file: `100644 → 100755`, `executable`, `symlink`, `submodule`. */
  modeNote: string | null;
  additions: number;
  deletions: number;
  /** Secrets are redacted, and bulk data is left out. Empty for binary and credential files, and for pure renames. */
  hunks: Hunk[];
  /** The stated rule that keeps this file from the reviewers. */
  skipReason: SkipReason | null;
  /** Set unless the file is valid UTF-8. */
  encoding?: "UTF-16" | "not UTF-8";
  /** Set when the encoding or the line endings changed or are unusual: `UTF-16`, `line endings LF → CRLF`. */
  formatNote?: string;
  /** What a stated rule took out of the hunks. */
  leftOut?: string;
  /** The first added line that no reviewer can be given, and that no rule excuses. The hunks hold only its start. */
  tooLong?: { line: number; characters: number };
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
  note?: string;
}

export function numberedLines(hunk: Hunk): DiffLine[] {
  let oldLine = hunk.oldStart;
  let newLine = hunk.newStart;
  return hunk.lines.map((line, index): DiffLine => {
    const text = line.slice(1);
    const note = hunk.notes?.[index];
    if (line.startsWith("+")) return { mark: "+", text, note, oldLine: null, newLine: newLine++ };
    if (line.startsWith("-")) return { mark: "-", text, note, oldLine: oldLine++, newLine: null };
    return { mark: " ", text, note, oldLine: oldLine++, newLine: newLine++ };
  });
}

/** The hunk with these lines in place of its own. It parts where one is null, so that the others keep their numbers. */
export function keepLines(hunk: Hunk, lines: (string | null)[]): Hunk[] {
  if (!lines.includes(null)) return [{ ...hunk, lines: lines.filter((line) => line !== null) }];
  const parts: Hunk[] = [];
  let { oldStart, newStart } = hunk;
  let part: Hunk | null = null;
  for (const [index, line] of lines.entries()) {
    const mark = hunk.lines[index]?.[0];
    const [inOld, inNew] = [Number(mark !== "+"), Number(mark !== "-")];
    if (line === null) part = null;
    else {
      if (!part) parts.push((part = { oldStart, oldLines: 0, newStart, newLines: 0, context: "", lines: [] }));
      const note = hunk.notes?.[index];
      if (note) (part.notes ??= {})[part.lines.length] = note;
      part.lines.push(line);
      part.oldLines += inOld;
      part.newLines += inNew;
    }
    oldStart += inOld;
    newStart += inNew;
  }
  return parts;
}
