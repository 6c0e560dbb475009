import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import { defineQuery } from "@/lib/services/use-case";

export interface RepositorySummary {
  id: string;
  fullName: string;
  /** In lower case. They still lead to it. */
  formerNames: string[];
  /** False when only single pull requests of it were added. */
  watched: boolean;
  /** Whether its own commands may run, in the sandbox. */
  sandbox: boolean;
  openPulls: number;
  syncedAt: string | null;
  syncError: string | null;
  /** The time between its polls while the rate limit makes that longer than usual. */
  slowedMs: number | null;
}

export const listRepositories = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<RepositorySummary[]> {
    const repositories = await db().repository.findMany({
      where: { workspaceId },
      include: { _count: { select: { pullRequests: { where: { state: "open" } } } } },
    });
    return repositories
      .map((repository) => ({
        id: repository.id,
        fullName: formatRepoRef(repository),
        formerNames: repository.formerNames,
        watched: repository.watched,
        sandbox: repository.sandbox,
        openPulls: repository._count.pullRequests,
        syncedAt: repository.syncedAt?.toISOString() ?? null,
        syncError: repository.syncError,
        slowedMs: repository.slowedMs,
      }))
      .sort((a, b) => a.fullName.localeCompare(b.fullName));
  },
});
