import { z } from "zod";
import { repoPath } from "./paths";
import { formatPullRef } from "./references";
import type { RepoClient } from "./repo-client";
import type { PullRef } from "./types";

/** What decides whether a pull request's branch may take a commit. */
export interface PullBranch {
  name: string;
  headSha: string;
  isOpen: boolean;
  isFork: boolean;
  isDefault: boolean;
  /** The pull request's page. */
  htmlUrl: string;
}

export interface PullBranchCalls {
  getPullBranch(pull: PullRef): Promise<PullBranch>;
}

const PullBranchResponse = z
  .object({
    state: z.enum(["open", "closed"]),
    html_url: z.url({ protocol: /^https?$/ }),
    // A fork that was deleted is null.
    head: z.object({ ref: z.string(), sha: z.string(), repo: z.object({ full_name: z.string() }).nullish() }),
    base: z.object({ repo: z.object({ full_name: z.string(), default_branch: z.string() }) }),
  })
  .transform(({ state, html_url, head, base }): PullBranch => ({
    name: head.ref,
    headSha: head.sha,
    isOpen: state === "open",
    isFork: head.repo?.full_name !== base.repo.full_name,
    isDefault: head.ref === base.repo.default_branch,
    htmlUrl: html_url,
  }));

export function pullBranchCalls(client: RepoClient): PullBranchCalls {
  return {
    getPullBranch: (pull) =>
      client.get(pull, {
        action: `read ${formatPullRef(pull)}`,
        permission: "Pull requests: read",
        url: `${repoPath(pull)}/pulls/${pull.number}`,
        schema: PullBranchResponse,
      }),
  };
}
