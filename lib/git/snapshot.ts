import { existsSync, realpathSync } from "node:fs";
import { copyFile, readFile, stat, utimes } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { AppError } from "@/lib/app-error";
import { git, GitError, gitLookup, splitRecords, type GitContext } from "./git-process";
import type { UserRepository } from "./user-repository";

const AUTHOR = { "user.name": "Not committed yet", "user.email": "uncommitted@localhost" };
const SETTINGS = {
  "core.splitIndex": "false",
  "core.safecrlf": "false",
  "core.fsync": "none",
  "core.quotePath": "true",
};

/**
 * Commits what `git status` lists, into the store and through a copy of the index, so that the user's repository is
 * not written to. Returns `headSha` when there is no uncommitted work.
 */
export async function snapshotWorkTree(
  repository: UserRepository,
  store: GitContext,
  headSha: string,
  baseSha: string,
): Promise<string> {
  if (repository.workTree === null) return headSha;
  const atRoot = { ...repository.context, cwd: repository.workTree };
  const index = join(store.cwd, "snapshot-index");
  const [filters, showsUntracked, headTree] = await Promise.all([
    newFiltersOff(atRoot, baseSha),
    gitLookup(atRoot, ["config", "--get", "status.showUntrackedFiles"]),
    git(store, ["rev-parse", `${headSha}^{tree}`]),
    copyIndex(join(repository.gitDir, "index"), index),
  ]);
  const context: GitContext = {
    ...atRoot,
    env: { GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: join(store.cwd, "objects") },
    config: { ...filters, ...SETTINGS },
  };
  await stageChanges(context, !/^(no|false|off|0)$/i.test(showsUntracked ?? "")).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    const fix = "Fix or ignore that path, or pass --head HEAD to review only what is committed.";
    throw new AppError("invalid", `Could not read the uncommitted work: ${error.reason}. ${fix}`);
  });
  const tree = await git(context, ["write-tree", "--missing-ok"]);
  return tree === headTree ? headSha : commitTree(repository, store, tree, headSha);
}

/** The same for what is staged, and nothing else. */
export async function snapshotIndex(repository: UserRepository, store: GitContext, headSha: string): Promise<string> {
  if (repository.workTree === null) throw new AppError("invalid", "A bare repository has nothing staged.");
  const index = join(store.cwd, "snapshot-index");
  await copyIndex(indexInUse(repository.gitDir, repository.workTree), index);
  const context: GitContext = {
    ...repository.context,
    cwd: repository.workTree,
    env: { GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: join(store.cwd, "objects") },
    config: SETTINGS,
  };
  if (await git(context, ["ls-files", "--unmerged"]))
    throw new AppError("invalid", "Some files have unresolved conflicts. Resolve and stage them, then review.");
  const [tree, headTree] = await Promise.all([
    git(context, ["write-tree", "--missing-ok"]),
    git(store, ["rev-parse", `${headSha}^{tree}`]),
  ]);
  return tree === headTree ? headSha : commitTree(repository, store, tree, headSha);
}

/** Stands for HEAD before the first commit. It is the same commit each time. */
export async function emptyCommit(store: GitContext): Promise<string> {
  const tree = (await git(store, ["mktree"])).trim();
  const date = new Date(1e12).toISOString();
  const env = { ...store.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, TZ: "UTC" };
  return (await git({ ...store, env, config: AUTHOR }, ["commit-tree", "-m", "No commits yet", tree])).trim();
}

/** `git commit -a` and `git commit FILE` stage into an index of their own, which they name to a hook. */
function indexInUse(gitDir: string, workTree: string): string {
  const named = resolve(workTree, process.env.GIT_INDEX_FILE || join(gitDir, "index"));
  const isOurs = existsSync(named) && realpathSync(named).startsWith(gitDir + sep);
  return isOurs ? named : join(gitDir, "index");
}

async function commitTree(
  repository: UserRepository,
  store: GitContext,
  tree: string,
  headSha: string,
): Promise<string> {
  const parents = [headSha, ...(await mergeHeads(repository))].flatMap((sha) => ["-p", sha]);
  const args = ["commit-tree", ...parents, "-m", "Uncommitted changes", tree.trim()];
  return (await git({ ...store, config: AUTHOR }, args)).trim();
}

/** Paths stay in git's quoting from one command to the next, since a name need not be UTF-8. */
async function stageChanges(context: GitContext, withUntracked: boolean): Promise<void> {
  const untracked = `--untracked-files=${withUntracked ? "all" : "no"}`;
  const rows = (await git(context, ["status", "--porcelain", "--no-renames", untracked])).split("\n").slice(0, -1);
  // The only folder that this lists is another repository, which is no part of this one.
  const unstaged = rows.filter((row) => row[1] !== " " && !/\/"?$/.test(row));
  const update = async (options: string[], chosen: string[]): Promise<void> => {
    const input = chosen.map((row) => `${row.slice(3)}\n`).join("");
    if (input) await git(context, ["update-index", ...options, "--stdin"], { input });
  };
  const isDeleted = (row: string): boolean => row[1] === "D" && row[0] !== "U";
  await update(["--force-remove"], unstaged.filter(isDeleted));
  await update(
    ["--add", "--remove", "--replace"],
    unstaged.filter((row) => !isDeleted(row)),
  );
}

async function copyIndex(from: string, to: string): Promise<void> {
  if (!existsSync(from)) return;
  const { atime, mtime } = await stat(from);
  await copyFile(from, to);
  // Git re-reads the files that are no older than the index. A fresh time would hide an edit made in that same instant.
  await utimes(to, atime, Math.floor(mtime.getTime() / 1000));
}

/**
 * The user's filters run as they do for `git status`, or a file in Git LFS would look changed. But a branch under review
 * could send any file through any of them, so one that only its own `.gitattributes` name stays off.
 */
async function newFiltersOff(context: GitContext, baseSha: string): Promise<Record<string, string>> {
  const keys = splitRecords(
    (await gitLookup(context, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."])) ?? "",
  );
  if (keys.length === 0) return {};
  const namedIn = async (where: string): Promise<string[]> => {
    const grep = ["grep", "-ahoE", "--no-color", "--no-line-number", "--no-column", "-e", "filter=[^[:space:]]+"];
    const found = await gitLookup(context, [...grep, where, "--", ":(glob)**/.gitattributes"]);
    return found?.split("\n").map((attribute) => attribute.slice("filter=".length)) ?? [];
  };
  const [before, now] = await Promise.all([namedIn(baseSha), namedIn("--untracked")]);
  const added = now.filter((name) => !before.includes(name));
  const off = keys.filter((key) => added.some((name) => key.startsWith(`filter.${name}.`)));
  return Object.fromEntries(off.map((key) => [key, ""]));
}

/** Without them as parents, all that an unfinished merge brings in would count as the user's change. */
async function mergeHeads({ gitDir }: UserRepository): Promise<string[]> {
  const path = join(gitDir, "MERGE_HEAD");
  return existsSync(path) ? (await readFile(path, "utf8")).split("\n").filter(Boolean) : [];
}
