import { pushChange, type ChangeToPush } from "@/lib/git/push-change";
import type { GitHub } from "@/lib/github/github";
import { GitHubError } from "@/lib/github/github-error";
import type { PullRequestInfo, RepoRef } from "@/lib/github/types";

export const CODER_BRANCH_PREFIX = "control-center/";

export interface DraftPull extends Omit<ChangeToPush, "remote" | "message"> {
  title: string;
  body: string;
  base: string;
}

/**
 * Pushes a branch and opens its pull request, and is safe to repeat. It needs no marker: the branch is one run's own, and
 * GitHub itself allows one open pull request from it.
 */
export async function proposeChange(gitHub: GitHub, repo: RepoRef, draft: DraftPull): Promise<PullRequestInfo> {
  const { title, body, base, branch } = draft;
  const opened = await gitHub.findPullFrom(repo, branch);
  if (opened) return opened;
  await pushChange({ ...draft, remote: await gitHub.gitRemote(repo), message: title });
  draft.signal.throwIfAborted();
  try {
    return await gitHub.createDraftPull(repo, { title, body, base, head: branch });
  } catch (error) {
    const stored =
      error instanceof GitHubError &&
      ["unclear", "refused"].includes(error.fault) &&
      (await gitHub.findPullFrom(repo, branch));
    if (stored) return stored;
    throw error;
  }
}
