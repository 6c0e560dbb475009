import { AppError } from "@/lib/app-error";
import type { Commits } from "@/lib/ports/checkout";
import { ByteReader } from "./byte-reader";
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

/** As near to GitHub's diff as is known. The rename limit bounds the one step that is quadratic. */
const DIFF = [
  ...["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--patch", "--no-ext-diff", "--no-textconv"],
  ...["--diff-algorithm=myers", "-U3", "--inter-hunk-context=1", "-M50%", "-l1000", "--ignore-submodules=none"],
];

/** The unredacted diff, from one git process. With `textPaths`, only those files, whatever bytes they hold. */
export async function readDiff(store: GitContext, commits: Commits, textPaths?: string[]): Promise<FileDiff[]> {
  const scope = textPaths ? ["--text", "--", ...textPaths.map((path) => `:(literal)${path}`)] : [];
  const reader = new ByteReader(streamGit(store, [...DIFF, commits.mergeBaseSha, commits.headSha, ...scope]));
  try {
    const entries = await readEntries(reader);
    const patch = await reader.take(MAX_DIFF_BYTES + 1);
    if (patch.length > MAX_DIFF_BYTES) throw tooLarge(`${MAX_DIFF_BYTES / 1024 / 1024} MB of diff`);
    const patches = parsePatch(patch).values();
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

/** Each is `:mode mode id id status` and one path, or two for a rename. An empty field comes before the patch. */
async function readEntries(reader: ByteReader): Promise<DiffEntry[]> {
  const entries: DiffEntry[] = [];
  for (let header = await reader.until("\0"); header; header = await reader.until("\0")) {
    if (entries.length === MAX_FILES) throw tooLarge(`${MAX_FILES.toLocaleString("en-US")} files`);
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
  return entries;
}

function version(path: string, mode: string, id: string): FileVersion {
  return { path, mode, blob: mode === SUBMODULE_MODE ? null : id };
}

function tooLarge(limit: string): AppError {
  return new AppError(
    "too_large",
    `This change has more than ${limit}, which is too large to review. Check that its base is right, or split it.`,
  );
}
