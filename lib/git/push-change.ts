import { AppError } from "@/lib/app-error";
import type { GitRemote } from "@/lib/github/types";
import type { Edits } from "@/lib/ports/host-writer";
import { CachedClone } from "./cached-clone";
import { git, splitRecords, type GitContext } from "./git-process";
import { SYMLINK_MODE } from "./read-diff";
import { createBranch, readBranchTip } from "./remote";
import { writeCommit, type IndexEntry } from "./write-commit";

const PLAIN_MODE = "100644";

export interface ChangeToPush {
  /** Holds `parentSha`. */
  cacheDir: string;
  remote: GitRemote;
  branch: string;
  parentSha: string;
  edits: Edits;
  message: string;
  date: Date;
  signal: AbortSignal;
}

/** Makes a new branch with one commit. The same change gives the same commit, so pushing it again does nothing. */
export async function pushChange(change: ChangeToPush): Promise<void> {
  const { remote, branch, signal } = change;
  const { store } = await CachedClone.open(change.cacheDir);
  const sha = await commit(store, change);
  const connection = { store, remote, signal };
  const tip = await readBranchTip(connection, branch);
  if (tip === null) await createBranch(connection, branch, sha, change.parentSha);
  else if (tip !== sha)
    throw new AppError("conflict", `The branch ${branch} exists already, and the coder pushes only to a new one.`);
}

async function commit(store: GitContext, { parentSha, edits, message, date }: ChangeToPush): Promise<string> {
  const listed = splitRecords(await git(store, ["ls-tree", "-r", "-z", parentSha]));
  const modes = new Map(listed.map((record) => [record.slice(record.indexOf("\t") + 1), record.slice(0, 6)]));
  const entries: IndexEntry[] = [];
  for (const [path, text] of Object.entries(edits)) {
    const mode = modes.get(path)?.replace(SYMLINK_MODE, PLAIN_MODE) ?? PLAIN_MODE;
    const id =
      text === null ? null : await git(store, ["hash-object", "-w", "--stdin", "--no-filters"], { input: text });
    entries.push({ path, object: id === null ? null : { mode, id: id.trim() } });
  }
  return writeCommit(store, parentSha, entries, message, date);
}
