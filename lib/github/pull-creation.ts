import { z } from "zod";
import { repoPath } from "./paths";
import { formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import { PullResponse } from "./responses";
import type { PullRequestInfo, RepoRef } from "./types";

export interface PullCreationCalls {
  /** Finds closed and merged pull requests too. */
  findPullFrom(repo: RepoRef, branch: string): Promise<PullRequestInfo | null>;
  /** GitHub refuses a second open one from the same branch. */
  createDraftPull(
    repo: RepoRef,
    pull: { title: string; body: string; head: string; base: string },
  ): Promise<PullRequestInfo>;
}

export function pullCreationCalls(client: RepoClient): PullCreationCalls {
  return {
    async findPullFrom(repo, branch) {
      const query = new URLSearchParams({ state: "all", head: `${repo.owner}:${branch}` });
      const pulls = await client.list(repo, {
        action: `look for a pull request in ${formatRepoRef(repo)}`,
        permission: "Pull requests: read",
        url: `${repoPath(repo)}/pulls?${query}`,
        schema: z.array(PullResponse),
      });
      return pulls.find(({ headRef }) => headRef === branch) ?? null;
    },

    createDraftPull: (repo, pull) =>
      client.write(repo, {
        action: `open a draft pull request in ${formatRepoRef(repo)}`,
        permission: "Pull requests: write",
        method: "POST",
        url: `${repoPath(repo)}/pulls`,
        body: { ...pull, draft: true },
        schema: PullResponse,
      }),
  };
}
