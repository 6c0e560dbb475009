import { existsSync } from "node:fs";
import { copyFile, readFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { AppError } from "@/lib/app-error";
import { git, GitError, gitLookup, splitRecords, type GitContext } from "./git-process";
import type { UserRepository } from "./user-repository";

const AUTHOR = { "user.name": "Not committed yet", "user.email": "uncommitted@localhost" };

/**
 * Commits the work tree as `git add --all` sees it, into the store and through a copy of the index, so that the user's
 * repository is not written to. Returns `headSha` when there is no uncommitted work.
 */
export async function snapshotWorkTree(
  repository: UserRepository,
  store: GitContext,
  headSha: string,
): Promise<string> {
  const index = join(store.cwd, "snapshot-index");
  const [noFilters, headTree] = await Promise.all([
    filtersOff(repository.context),
    git(store, ["rev-parse", `${headSha}^{tree}`]),
    copyIndex(join(repository.gitDir, "index"), index),
  ]);
  const context: GitContext = {
    ...repository.context,
    env: { GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: join(store.cwd, "objects") },
    config: { ...noFilters, "core.splitIndex": "false", "core.safecrlf": "false", "core.fsync": "none" },
  };
  await git(context, ["add", "--all", "--sparse"]).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    const fix = "Fix or ignore that path, or pass --head HEAD to review only what is committed.";
    throw new AppError("invalid", `Could not read the uncommitted work: ${error.reason}. ${fix}`);
  });
  const tree = await git(context, ["write-tree", "--missing-ok"]);
  if (tree === headTree) return headSha;

  const parents = [headSha, ...(await mergeHeads(repository))].flatMap((sha) => ["-p", sha]);
  const args = ["commit-tree", ...parents, "-m", "Uncommitted changes", tree.trim()];
  return (await git({ ...store, config: AUTHOR }, args)).trim();
}

async function copyIndex(from: string, to: string): Promise<void> {
  if (!existsSync(from)) return;
  const { atime, mtime } = await stat(from);
  await copyFile(from, to);
  // Git re-reads the files that are no older than the index. A fresh time would hide an edit made in that same instant.
  await utimes(to, atime, Math.floor(mtime.getTime() / 1000));
}

/** The branch's `.gitattributes` could send any file through any filter that the user has set up. */
async function filtersOff(context: GitContext): Promise<Record<string, string>> {
  const keys = await gitLookup(context, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
  return Object.fromEntries(splitRecords(keys ?? "").map((key) => [key, ""]));
}

/** Without them as parents, all that an unfinished merge brings in would count as the user's change. */
async function mergeHeads({ gitDir }: UserRepository): Promise<string[]> {
  const path = join(gitDir, "MERGE_HEAD");
  return existsSync(path) ? (await readFile(path, "utf8")).split("\n").filter(Boolean) : [];
}
