import { AppError } from "@/lib/app-error";
import type { GitRemote } from "@/lib/github/types";
import type { Edits } from "@/lib/ports/host-writer";
import { CachedClone } from "./cached-clone";
import { git, splitRecords, type GitContext } from "./git-process";
import { withIndex } from "./object-store";
import { SYMLINK_MODE } from "./read-diff";
import { createBranch, readBranchTip } from "./remote";

const PLAIN_MODE = "100644";
const AUTHOR = { "user.name": "Control Center", "user.email": "control-center@users.noreply.invalid" };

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

function commit(store: GitContext, { parentSha, edits, message, date }: ChangeToPush): Promise<string> {
  return withIndex(store, parentSha, async (indexed) => {
    const staged = splitRecords(await git(indexed, ["ls-files", "--stage", "-z"]));
    const modes = new Map(staged.map((record) => [record.slice(record.indexOf("\t") + 1), record.slice(0, 6)]));
    let input = "";
    for (const [path, text] of Object.entries(edits)) {
      const mode = modes.get(path)?.replace(SYMLINK_MODE, PLAIN_MODE) ?? PLAIN_MODE;
      const blob =
        text === null
          ? null
          : (await git(store, ["hash-object", "-w", "--stdin", "--no-filters"], { input: text })).trim();
      input += `${blob ? `${mode} ${blob}` : `0 ${"0".repeat(40)}`}\t${path}\0`;
    }
    await git(indexed, ["update-index", "-z", "--index-info"], { input });
    const tree = (await git(indexed, ["write-tree"])).trim();
    const env = {
      ...store.env,
      GIT_AUTHOR_DATE: date.toISOString(),
      GIT_COMMITTER_DATE: date.toISOString(),
      TZ: "UTC",
    };
    return (
      await git({ ...store, env, config: AUTHOR }, ["commit-tree", tree, "-p", parentSha], { input: `${message}\n` })
    ).trim();
  });
}
