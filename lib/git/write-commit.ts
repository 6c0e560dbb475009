import { git, type GitContext } from "./git-process";
import { withIndex } from "./object-store";

const AUTHOR = { "user.name": "Control Center", "user.email": "control-center@users.noreply.invalid" };

export interface IndexEntry {
  path: string;
  /** Null removes the file. */
  object: { mode: string; id: string } | null;
}

/** The parent's files with these entries applied in order. The same arguments give the same commit. */
export function writeCommit(
  store: GitContext,
  parentSha: string,
  entries: IndexEntry[],
  message: string,
  date: Date,
): Promise<string> {
  return withIndex(store, parentSha, async (indexed) => {
    const input = entries
      .map(({ path, object }) => `${object ? `${object.mode} ${object.id}` : `0 ${"0".repeat(40)}`}\t${path}\0`)
      .join("");
    await git(indexed, ["update-index", "-z", "--index-info"], { input });
    const tree = (await git(indexed, ["write-tree"])).trim();
    const time = date.toISOString();
    const env = { ...store.env, GIT_AUTHOR_DATE: time, GIT_COMMITTER_DATE: time, TZ: "UTC" };
    const args = ["commit-tree", tree, "-p", parentSha];
    return (await git({ ...store, env, config: AUTHOR }, args, { input: `${message}\n` })).trim();
  });
}
