import { tmpdir } from "node:os";
import { join } from "node:path";
import { AppError } from "@/lib/app-error";
import { withTemporaryFolder } from "@/lib/config/folders";
import type { GitRemote } from "@/lib/github/types";
import type { Edits } from "@/lib/ports/host-writer";
import { CachedClone } from "./cached-clone";
import { git, splitRecords, type GitContext } from "./git-process";
import { SYMLINK_MODE } from "./read-diff";
import { pushCommit, readBranchTip, tryFetch } from "./remote";
import { fetchMergeBase, openRemoteCheckout } from "./remote-checkout";
import { writeCommit, type IndexEntry } from "./write-commit";

const PLAIN_MODE = "100644";

export interface Clone {
  cacheDir: string;
  remote: GitRemote;
}

interface Change {
  parentSha: string;
  edits: Edits;
  message: string;
  date: Date;
}

/** Its clone holds `parentSha`. */
export interface ChangeToPush extends Clone, Change {
  branch: string;
  signal: AbortSignal;
}

/** Makes a new branch with one commit. The same change gives the same commit, so pushing it again does nothing. */
export async function pushChange(change: ChangeToPush): Promise<void> {
  const { remote, branch, signal } = change;
  const { store } = await CachedClone.open(change.cacheDir);
  const sha = await commit(store, change);
  const connection = { store, remote, signal };
  const tip = await readBranchTip(connection, branch);
  if (tip === null) await pushCommit(connection, branch, sha, change.parentSha, "new");
  else if (tip !== sha)
    throw new AppError("conflict", `The branch ${branch} exists already, and the coder pushes only to a new one.`);
}

/** Makes the commit in the clone, which fetches the parent if need be, and gives its id. Every file keeps its mode. */
export async function commitOnto({ cacheDir, remote }: Clone, change: Change): Promise<string> {
  const { parentSha, edits } = change;
  const commits = { headSha: parentSha, baseSha: parentSha, mergeBaseSha: parentSha };
  const parent = await openRemoteCheckout({ cacheDir, remote: async () => remote, commits });
  const link = (await parent.listSymlinks("head")).find((path) => typeof edits[path] === "string");
  if (link) throw new AppError("invalid", `${link} is a symbolic link, which a commit of a fix does not change.`);
  return commit((await CachedClone.open(cacheDir)).store, change);
}

/** Fast-forwards a branch that stands at `parentSha` to a commit of `commitOnto`. */
export async function advanceBranch(clone: Clone, branch: string, sha: string, parentSha: string): Promise<void> {
  const { store } = await CachedClone.open(clone.cacheDir);
  await pushCommit({ store, remote: clone.remote }, branch, sha, parentSha, "at parent");
}

/** Whether the branch has the commit. `headSha` is its pull request's, which lags behind the branch but outlasts it. */
export async function descendsFrom(
  { cacheDir, remote }: Clone,
  { name, headSha }: { name: string; headSha: string },
  { sha, parentSha }: { sha: string; parentSha: string },
): Promise<boolean> {
  if (headSha === sha) return true;
  const { store } = await CachedClone.open(cacheDir);
  const tip = (await readBranchTip({ store, remote }, name)) ?? headSha;
  if (tip === sha || tip === parentSha) return tip === sha;
  if ((await fetchMergeBase({ cacheDir, remote: async () => remote }, parentSha, tip)) !== parentSha) return false;
  return (await git(store, ["rev-list", `${parentSha}..${tip}`])).includes(sha);
}

/** On any branch or on none. It asks from an empty clone, since git fetches nothing that it has. */
export function remoteHas({ remote }: Clone, sha: string): Promise<boolean> {
  return withTemporaryFolder(join(tmpdir(), "control-center-look-"), async (dir) =>
    tryFetch({ store: (await CachedClone.open(dir)).store, remote }, sha),
  );
}

async function commit(store: GitContext, { parentSha, edits, message, date }: Change): Promise<string> {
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
