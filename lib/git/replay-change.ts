import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withTemporaryFolder } from "@/lib/config/folders";
import type { Commits } from "@/lib/ports/checkout";
import { CachedClone } from "./cached-clone";
import { git, GitError, type GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import { listChanges, type FileVersion } from "./read-diff";
import { writeCommit, type IndexEntry } from "./write-commit";

export interface Replayed {
  sha: string;
  /** Where the base branch had changed the same lines. The change's own version of those was kept. */
  conflicts: string[];
}

/**
 * The change as it would have been on another merge base, as a commit that only this clone has. A diff against it leaves out
 * what a rebase or a merge brought in. The clone must hold the files of all three commits.
 *
 * `git merge-tree --write-tree` would do this, but needs git 2.38 and leaves conflict markers in the files.
 */
export async function replayChange(cacheDir: string, change: Commits, onto: string): Promise<Replayed> {
  if (change.mergeBaseSha === onto) return { sha: change.headSha, conflicts: [] };
  const { store } = await CachedClone.open(cacheDir);
  const [own, upstream] = await Promise.all([
    listChanges(store, change.mergeBaseSha, change.headSha),
    listChanges(store, change.mergeBaseSha, onto),
  ]);
  const upstreamByPath = new Map(upstream.map((entry) => [entry.before?.path ?? entry.path, entry]));
  const removed: IndexEntry[] = [];
  const written: IndexEntry[] = [];
  const conflicts: string[] = [];
  for (const { path: ownPath, before, after } of own) {
    const other = upstreamByPath.get(before?.path ?? ownPath);
    const theirs = other ? other.after : before;
    if (theirs) removed.push({ path: theirs.path, object: null });
    if (!after) continue;

    const path = theirs && after.path === before?.path ? theirs.path : after.path;
    const mode = theirs && after.mode === before?.mode ? theirs.mode : after.mode;
    const { id, isClean } = other ? await merge(store, before, after, theirs) : { id: after.id, isClean: true };
    written.push({ path, object: { mode: isClean ? mode : after.mode, id } });
    if (!isClean) conflicts.push(path);
  }
  const entries = [...removed, ...written];
  return { sha: await writeCommit(store, onto, entries, `Replay ${change.headSha}`, new Date(1e12)), conflicts };
}

async function merge(
  store: GitContext,
  base: FileVersion | null,
  ours: FileVersion,
  theirs: FileVersion | null,
): Promise<{ id: string; isClean: boolean }> {
  if (theirs && ours.id === base?.id) return { id: theirs.id, isClean: true };
  if (theirs && (theirs.id === ours.id || theirs.id === base?.id)) return { id: ours.id, isClean: true };
  if (!base?.blob || !ours.blob || !theirs?.blob) return { id: ours.id, isClean: false };

  const blobs = [ours.blob, base.blob, theirs.blob];
  return withTemporaryFolder(join(tmpdir(), "control-center-merge-"), async (cwd) => {
    for await (const [id, bytes] of readBlobs(store, blobs))
      await writeFile(join(/* turbopackIgnore: true */ cwd, id), bytes);
    const inFolder = { ...store, cwd };
    // It fails at a conflict, and for a binary file, which it leaves as it is.
    const merges = (option: string): Promise<boolean> =>
      git(inFolder, ["merge-file", "--quiet", option, ...blobs]).then(
        () => true,
        (error: unknown) => (error instanceof GitError && error.exitCode !== null ? false : Promise.reject(error)),
      );
    const isClean = await merges("--stdout");
    await merges("--ours");
    return { id: (await git(inFolder, ["hash-object", "-w", "--no-filters", ours.id])).trim(), isClean };
  });
}

/** The clone must hold the commit. */
export async function firstParentOf(cacheDir: string, sha: string): Promise<string> {
  const { store } = await CachedClone.open(cacheDir);
  return (await git(store, ["rev-parse", "--verify", `${sha}^`])).trim();
}
