import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { AppError } from "@/lib/app-error";
import { git, GitError, gitLookup, type GitContext } from "./git-process";

/** The user's own repository, which is only ever read. */
export interface UserRepository {
  context: GitContext;
  /** This work tree's own git folder, with its index. */
  gitDir: string;
  /** Shared by linked work trees. */
  commonDir: string;
  objectFormat: string;
  /** Its root; null in a bare repository. */
  workTree: string | null;
  shallow: boolean;
}

export interface NamedCommit {
  name: string;
  sha: string;
}

export async function findRepository(repoDir: string): Promise<UserRepository> {
  const cwd = resolve(repoDir);
  if (!existsSync(cwd) || !statSync(cwd).isDirectory()) {
    throw new AppError("invalid", `${cwd} is not a folder. Pass --repo with the folder of a git repository.`);
  }
  const context = { cwd, userConfig: true };
  const output = await git(context, [
    ...["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"],
    ...["--show-object-format", "--is-inside-work-tree", "--is-shallow-repository", "--show-cdup"],
  ]).catch((error: unknown) => {
    if (!(error instanceof GitError && error.reason.includes("not a git repository"))) throw error;
    throw new AppError("invalid", `${cwd} is not a git repository. Run this inside one, or pass --repo.`);
  });
  const [gitDir = "", commonDir = "", objectFormat = "", inWorkTree, shallow, toRoot = ""] = output.split("\n");
  const workTree = inWorkTree === "true" ? resolve(realpathSync(cwd), toRoot) : null;
  return { context, gitDir, commonDir, objectFormat, workTree, shallow: shallow === "true" };
}

/** The ref that HEAD is on, even before its first commit. Null when it is detached. */
export function currentBranch({ context }: UserRepository): Promise<string | null> {
  return gitLookup(context, ["symbolic-ref", "--quiet", "HEAD"]);
}

/** Null before the first commit. */
export function headCommit({ context }: UserRepository): Promise<string | null> {
  return gitLookup(context, ["rev-parse", "--quiet", "--verify", "HEAD^{commit}"]);
}

export async function resolveCommit({ context }: UserRepository, name: string): Promise<NamedCommit> {
  if (/^[-^]|^$|\0/.test(name)) {
    throw new AppError("invalid", `${JSON.stringify(name)} is not a ref. Give a branch, a tag or a commit.`);
  }
  const sha = await gitLookup(context, ["rev-parse", "--quiet", "--verify", `${name}^{commit}`]).catch(
    (error: unknown) => {
      throw error instanceof GitError ? new AppError("invalid", `"${name}" names no commit: ${error.reason}.`) : error;
    },
  );
  if (sha) return { name, sha };
  if (name === "HEAD")
    throw new AppError("invalid", "This branch has no commits yet. Commit once, or review with --staged.");
  throw new AppError(
    "not_found",
    `There is no branch, tag or commit "${name}" in this repository. Check the name, or fetch it first.`,
  );
}
