import { db } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import type { PullRequestInfo } from "@/lib/github/types";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { storePull } from "./store-pull";

export type FreshPull = PullRequest & Pick<PullRequestInfo, "size" | "mergedOnto">;

/** Reads the pull request from GitHub again, and stores and announces any change. */
export async function refreshPull(pullRequestId: string): Promise<FreshPull> {
  const { number, repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { number: true, repository: true },
  });
  const gitHub = await gitHubFor(repository.workspaceId);
  const info = await gitHub.getPull({ owner: repository.owner, name: repository.name, number });
  return { ...(await storePull(repository.id, info)), size: info.size, mergedOnto: info.mergedOnto };
}
