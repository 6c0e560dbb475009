import { AppError } from "@/lib/app-error";
import type { Commits } from "@/lib/ports/checkout";
import { ByteReader } from "./byte-reader";
import { withDecodedFiles } from "./decoded-files";
import { GitError, streamGit, type GitContext } from "./git-process";
import { missingObjects } from "./object-store";
import { joinTypeChange, parsePatch, type FilePatch } from "./parse-patch";

const MAX_FILES = 10_000;
const MAX_DIFF_BYTES = 50 * 1024 * 1024;

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

export interface FileVersion {
  path: string;
  mode: string;
  id: string;
  /** Null for a submodule, whose commit lives in another repository. */
  blob: string | null;
}

interface DiffEntry {
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
  typeChanged: boolean;
}

export type FileDiff = DiffEntry & FilePatch;

/** As near to GitHub's diff as is known. */
const PATCH = ["--patch", "--no-ext-diff", "--no-textconv", "--diff-algorithm=myers", "-U3", "--inter-hunk-context=1"];
/** The rename limit bounds the one step that is quadratic. */
const LIST = ["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "-M50%", "-l1000", "--ignore-submodules=none"];

/** The unredacted diff, from one git process. */
export async function readDiff(store: GitContext, commits: Commits): Promise<FileDiff[]> {
  const reader = new ByteReader(streamGit(store, [...LIST, ...PATCH, commits.mergeBaseSha, commits.headSha]));
  try {
    const entries = await readEntries(reader);
    const patches = (await readPatches(reader)).values();
    const next = (): FilePatch => {
      const { done, value } = patches.next();
      if (done) throw new AppError("upstream", "git listed more files than its diff holds.");
      return value;
    };
    return entries.map((entry) => ({ ...entry, ...(entry.typeChanged ? joinTypeChange(next(), next()) : next()) }));
  } catch (error) {
    throw error instanceof GitError && error.reason.includes("unable to read") ? missingObjects() : error;
  } finally {
    await reader.close();
  }
}

/** Which files differ between two commits, however many, without their lines. */
export async function listChanges(store: GitContext, from: string, to: string): Promise<DiffEntry[]> {
  const reader = new ByteReader(streamGit(store, [...LIST, from, to]));
  try {
    return await readEntries(reader, Infinity);
  } finally {
    await reader.close();
  }
}

/** The lines that git withheld of these files, in their order. */
export async function readAsText(store: GitContext, diffs: FileDiff[]): Promise<FilePatch[]> {
  if (diffs.length === 0) return [];
  const nameOf = (index: number): string => String(index).padStart(5, "0");
  const files = diffs.flatMap(({ before, after }, index) => [
    { folder: "a", name: nameOf(index), blob: before?.blob ?? null },
    { folder: "b", name: nameOf(index), blob: after?.blob ?? null },
  ]);
  return withDecodedFiles(store, files, async (context) => {
    const args = ["diff", "--no-index", "-z", "--raw", "--text", "--no-renames", ...PATCH, "a", "b"];
    const reader = new ByteReader(differences(context, args));
    try {
      const entries = await readEntries(reader);
      const patches = await readPatches(reader);
      const byName = new Map(entries.map(({ path }, index) => [path.slice(2), patches[index]]));
      return diffs.map((_, index) => byName.get(nameOf(index)) ?? { hunks: [], withheld: false });
    } finally {
      await reader.close();
    }
  });
}

/** `git diff --no-index` exits with 1 when there are any. */
async function* differences(context: GitContext, args: string[]): AsyncGenerator<Buffer, void> {
  try {
    yield* streamGit(context, args);
  } catch (error) {
    if (!(error instanceof GitError && error.exitCode === 1 && error.reason === "")) throw error;
  }
}

async function readPatches(reader: ByteReader): Promise<FilePatch[]> {
  const patch = await reader.take(MAX_DIFF_BYTES + 1);
  if (patch.length > MAX_DIFF_BYTES) throw tooLarge(`${MAX_DIFF_BYTES / 1024 / 1024} MB of diff`);
  return parsePatch(patch);
}

/** Each is `:mode mode id id status` and one path, or two for a rename. An empty field comes before the patch. */
async function readEntries(reader: ByteReader, maxFiles: number = MAX_FILES): Promise<DiffEntry[]> {
  const entries: DiffEntry[] = [];
  for (let header = await reader.until("\0"); header; header = await reader.until("\0")) {
    if (entries.length === maxFiles) throw tooLarge(`${MAX_FILES.toLocaleString("en-US")} files`);
    const [oldMode = "", newMode = "", oldId = "", newId = "", status = ""] = header.slice(1).split(" ");
    const oldPath = (await reader.until("\0")) ?? "";
    const path = status.startsWith("R") ? ((await reader.until("\0")) ?? "") : oldPath;
    entries.push({
      path,
      before: status === "A" ? null : version(oldPath, oldMode, oldId),
      after: status === "D" ? null : version(path, newMode, newId),
      typeChanged: status === "T",
    });
  }
  if (new Set(entries.map(({ path }) => path)).size < entries.length) {
    throw new AppError(
      "invalid",
      "Two changed files have names that differ only in bytes that are not UTF-8. Rename one.",
    );
  }
  return entries;
}

function version(path: string, mode: string, id: string): FileVersion {
  return { path, mode, id, blob: mode === SUBMODULE_MODE ? null : id };
}

function tooLarge(limit: string): AppError {
  return new AppError(
    "too_large",
    `This change has more than ${limit}, which is too large to review. Check that its base is right, or split it.`,
  );
}
