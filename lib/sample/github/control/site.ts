import { formatPullRef, formatRepoRef } from "@/lib/github/references";
import type { PullRef, RepoRef } from "@/lib/github/types";
import { pullHeadRef } from "@/lib/sample/github/git";
import { writeRef } from "@/lib/sample/github/refs";
import { isNamed, timestamp, type Pull, type Repo, type StandInState } from "@/lib/sample/github/state";
import type { Store } from "@/lib/sample/github/store";

/** The running copy that a control acts on. */
export interface Site {
  store: Store;
  reposDir: string;
  url: string;
}

export function repoIn(state: StandInState, ref: RepoRef): Repo {
  const repo = state.repos.find((candidate) => isNamed(candidate, formatRepoRef(ref)));
  if (!repo) throw new Error(`The stand-in has no repository ${formatRepoRef(ref)}.`);
  return repo;
}

export function pullIn(state: StandInState, ref: PullRef): Pull {
  const pull = repoIn(state, ref).pulls.find((candidate) => candidate.number === ref.number);
  if (!pull) throw new Error(`The stand-in has no pull request ${formatPullRef(ref)}.`);
  return pull;
}

/** Moves a branch, and with it each open pull request from that branch. */
export async function moveBranch(gitDir: string, repo: Repo, branch: string, sha: string): Promise<void> {
  await writeRef(gitDir, `refs/heads/${branch}`, sha);
  for (const pull of repo.pulls) {
    if (pull.state === "open" && !pull.fork && pull.headRef === branch) await movePullRef(gitDir, pull, sha);
  }
}

export function moveHead(gitDir: string, repo: Repo, pull: Pull, sha: string): Promise<void> {
  return pull.fork ? movePullRef(gitDir, pull, sha) : moveBranch(gitDir, repo, pull.headRef, sha);
}

export async function movePullRef(gitDir: string, pull: Pull, sha: string): Promise<void> {
  await writeRef(gitDir, pullHeadRef(pull.number), sha);
  pull.heads.push(sha);
  pull.updatedAt = timestamp();
}
