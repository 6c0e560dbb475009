import { db } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { storePull } from "./store-pull";

/** Reads the pull request from GitHub again, and stores and announces any change. */
export async function refreshPull(pullRequestId: string): Promise<PullRequest> {
  const { number, repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { number: true, repository: true },
  });
  const gitHub = await gitHubFor(repository.workspaceId);
  return storePull(repository.id, await gitHub.getPull({ owner: repository.owner, name: repository.name, number }));
}
