import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import { formatRepoRef } from "@/lib/github/references";
import type { News } from "@/lib/github/webhook-payload";
import { followRepository } from "@/lib/services/renames/follow-repository";
import { hasSameName, knownRepository } from "@/lib/services/repositories";

/** Under its present name. The news may be the first of a rename, or from before one. Null if the workspace lacks it. */
export async function repositoryOfNews(workspaceId: string, repo: News["repo"]): Promise<Repository | null> {
  const { hostId } = repo;
  const byId = hostId ? await db().repository.findFirst({ where: { workspaceId, hostId } }) : null;
  if (byId) return hasSameName(byId, repo) ? byId : followRepository(byId);
  const named = await knownRepository(workspaceId, formatRepoRef(repo));
  return hostId && named?.hostId ? null : named;
}
