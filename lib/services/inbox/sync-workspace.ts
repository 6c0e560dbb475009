import pLimit from "p-limit";
import { db } from "@/lib/db/client";
import { pollingTurn } from "@/lib/services/connections/polling-turn";
import { syncRepository } from "./sync-repository";

const AT_ONCE = 4;

export async function syncDueWorkspaces(): Promise<void> {
  const due = await db().workspace.findMany({
    where: { repositories: { some: { nextSyncAt: { lte: new Date() } } } },
    select: { id: true },
  });
  await pLimit(AT_ONCE).map(due, ({ id }) => syncWorkspace(id, "due"));
}

/** "all" is for a person who asks, and so does not wait for the rate limit's budget. */
export async function syncWorkspace(workspaceId: string, which: "due" | "all"): Promise<void> {
  const wanted = { workspaceId, nextSyncAt: which === "all" ? undefined : { lte: new Date() } };
  // Where the budget covers only some, those that have waited longest go first.
  const repositories = await db().repository.findMany({
    where: wanted,
    orderBy: { syncedAt: { sort: "asc", nulls: "first" } },
  });

  await pLimit(AT_ONCE).map(repositories, async (repository) => {
    const { mayPoll, nextAt } = await pollingTurn(repository);
    // Claims the sync by moving its due time, so that only one of several workers runs it.
    const [claimed] = await db().repository.updateManyAndReturn({
      where: { ...wanted, id: repository.id },
      data: { nextSyncAt: nextAt },
    });
    if (claimed && (mayPoll || which === "all")) await syncRepository(claimed, which === "all");
  });
}
