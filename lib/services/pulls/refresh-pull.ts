import { db } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import type { PullRef, PullRequestInfo } from "@/lib/github/types";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { following } from "@/lib/services/renames/follow-repository";
import { storePull } from "./store-pull";

export type FreshPull = PullRequest & Pick<PullRequestInfo, "size" | "mergedOnto">;

/** Reads the pull request from GitHub again, and stores and announces any change. `ref` has the present name. */
export async function refreshPull(pullRequestId: string): Promise<FreshPull & { ref: PullRef }> {
  const { number, repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { number: true, repository: true },
  });
  const gitHub = await gitHubFor(repository.workspaceId);
  return following(repository, async (current, check) => {
    const ref = { owner: current.owner, name: current.name, number };
    const info = await gitHub.getPull(ref);
    check([info]);
    return { ...(await storePull(current.id, info)), ref, size: info.size, mergedOnto: info.mergedOnto };
  });
}
