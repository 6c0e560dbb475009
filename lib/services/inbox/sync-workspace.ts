import pLimit from "p-limit";
import { env } from "@/lib/config/env";
import { db } from "@/lib/db/client";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { pollIntervalMs } from "./pace";
import { syncRepository } from "./sync-repository";

const AT_ONCE = 4;

export async function syncDueWorkspaces(): Promise<void> {
  const due = await db().workspace.findMany({
    where: { repositories: { some: { nextSyncAt: { lte: new Date() } } } },
    select: { id: true },
  });
  await pLimit(AT_ONCE).map(due, ({ id }) => syncWorkspace(id, "due"));
}

export async function syncWorkspace(workspaceId: string, which: "due" | "all"): Promise<void> {
  const repositories = await db().repository.findMany({
    where: { workspaceId },
    include: { _count: { select: { pullRequests: { where: { state: "open" } } } } },
  });
  const anonymous = await isAnonymous(workspaceId);
  const polled = repositories.map(({ watched, syncError, _count }) => ({
    watched,
    openPulls: _count.pullRequests,
    failing: syncError !== null,
  }));
  const intervalMs = pollIntervalMs(polled, anonymous, env("CONTROL_CENTER_POLL_SECONDS") * 1000);

  await pLimit(AT_ONCE).map(repositories, async (repository) => {
    // Claims the sync by moving its due time, so that only one of several workers runs it.
    const [claimed] = await db().repository.updateManyAndReturn({
      where: { id: repository.id, nextSyncAt: which === "all" ? undefined : { lte: new Date() } },
      data: { nextSyncAt: new Date(Date.now() + intervalMs) },
    });
    if (claimed) await syncRepository(claimed, which === "all");
  });
}

/** A connection that cannot be read fails each repository's sync, which is where a person sees the cause. */
export function isAnonymous(workspaceId: string): Promise<boolean> {
  return gitHubConfigFor(workspaceId).then(
    ({ credentials }) => credentials.kind === "anonymous",
    () => false,
  );
}
