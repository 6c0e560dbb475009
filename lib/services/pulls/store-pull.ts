import { isDeepStrictEqual } from "node:util";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { PullRequestInfo } from "@/lib/github/types";

export async function storePull(repositoryId: string, info: PullRequestInfo): Promise<PullRequest> {
  await storePulls(repositoryId, [info]);
  return db().pullRequest.findUniqueOrThrow({ where: { repositoryId_number: { repositoryId, number: info.number } } });
}

/** Announces once, and only if something changed. An answer that was overtaken never replaces a newer one. */
export async function storePulls(repositoryId: string, infos: PullRequestInfo[]): Promise<void> {
  const { workspaceId, pullRequests } = await db().repository.findUniqueOrThrow({
    where: { id: repositoryId },
    include: { pullRequests: { where: { number: { in: infos.map(({ number }) => number) } }, omit: { id: true } } },
  });
  const stored = new Map(pullRequests.map((pull) => [pull.number, pull]));
  const changed = storable(infos)
    .map(({ size, ...info }) => ({
      ...info,
      repositoryId,
      createdAt: new Date(info.createdAt),
      updatedAt: new Date(info.updatedAt),
    }))
    .filter((row) => !isDeepStrictEqual(row, stored.get(row.number)));
  if (changed.length === 0) return;

  const created = await db().pullRequest.createManyAndReturn({
    data: changed,
    skipDuplicates: true,
    select: { number: true },
  });
  const isNew = new Set(created.map(({ number }) => number));
  let writes = isNew.size;
  for (const row of changed.filter(({ number }) => !isNew.has(number))) {
    const where = { repositoryId, number: row.number, updatedAt: { lte: row.updatedAt } };
    writes += (await db().pullRequest.updateMany({ where, data: row })).count;
  }
  if (writes > 0) await announce(db(), workspaceId);
}
