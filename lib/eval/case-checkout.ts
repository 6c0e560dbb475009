import { existsSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "@/lib/app-error";
import { cloneDir } from "@/lib/git/clone-dir";
import { gitLookup } from "@/lib/git/git-process";
import { openLocalCheckout } from "@/lib/git/local-checkout";
import { fetchMergeBase, openRemoteCheckout } from "@/lib/git/remote-checkout";
import { findRepository, resolveCommit } from "@/lib/git/user-repository";
import { createGitHub } from "@/lib/github/create-github";
import type { GitHubConfig, GitRemote } from "@/lib/github/types";
import type { Checkout } from "@/lib/ports/checkout";
import type { Case } from "./cases";

export interface Sources {
  clonesDir?: string;
  /** For a repository that has no clone in `clonesDir`. */
  gitHub: GitHubConfig;
}

type Range = Pick<Case, "repo" | "base" | "head">;

/**
 * A checkout names no revision but its own three. The base is moved back to the merge base, so all three are reachable
 * from the head, even where the base branch has since gained the fix.
 */
export async function withCaseCheckout<T>(
  range: Range,
  sources: Sources,
  work: (checkout: Checkout) => Promise<T>,
): Promise<T> {
  const repoDir = findClone(range.repo, sources.clonesDir);
  if (repoDir === undefined) return work(await fetchCheckout(range, sources.gitHub));
  const repository = await findRepository(repoDir);
  const base = await gitLookup(repository.context, ["merge-base", range.base, range.head]).catch(
    async (error: unknown) => {
      // These name the commit that is missing.
      for (const sha of [range.head, range.base]) await resolveCommit(repository, sha);
      throw error;
    },
  );
  if (!base) {
    throw new AppError(
      "invalid",
      `Base and head share no history in ${repoDir}. Check both, and that the clone is not shallow.`,
    );
  }
  const { checkout, close } = await openLocalCheckout({ repoDir, base, head: range.head });
  try {
    return await work(checkout);
  } finally {
    await close();
  }
}

export function findClone(repo: string, clonesDir: string | undefined): string | undefined {
  if (clonesDir === undefined) return undefined;
  return [repo, repo.replace("/", "+"), repo.replace("/", "-"), repo.slice(repo.indexOf("/") + 1)]
    .flatMap((name) => [join(clonesDir, name), join(clonesDir, `${name}.git`)])
    .find((dir) => existsSync(join(dir, ".git")) || existsSync(join(dir, "HEAD")));
}

async function fetchCheckout({ repo, base, head }: Range, config: GitHubConfig): Promise<Checkout> {
  const [owner = "", name = ""] = repo.split("/");
  const source = {
    cacheDir: cloneDir("command-line", config.apiUrl, owner, name),
    remote: (): Promise<GitRemote> => createGitHub(config).gitRemote({ owner, name }),
  };
  const mergeBaseSha = await fetchMergeBase(source, base, head);
  if (!mergeBaseSha) throw new AppError("invalid", `Base and head share no history in ${repo}. Check both.`);
  return openRemoteCheckout({ ...source, commits: { headSha: head, baseSha: mergeBaseSha, mergeBaseSha } });
}
