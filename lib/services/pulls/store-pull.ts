import { isDeepStrictEqual } from "node:util";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { PullRequestInfo } from "@/lib/github/types";
import { RepositoryMoved } from "@/lib/services/renames/follow-repository";
import { noteEvents, type PullChange } from "./note-events";
import { reopenUnreviewedFixes } from "./reopen-unreviewed-fixes";
import { noteRequests } from "./review-requests";

export async function storePull(repositoryId: string, info: PullRequestInfo): Promise<PullRequest> {
  await storePulls(repositoryId, [info]);
  return db().pullRequest.findUniqueOrThrow({ where: { repositoryId_number: { repositoryId, number: info.number } } });
}

/** Announces once, and only if something changed. An answer that was overtaken never replaces a newer one. */
export async function storePulls(repositoryId: string, infos: PullRequestInfo[]): Promise<void> {
  const { pullRequests, ...repository } = await db().repository.findUniqueOrThrow({
    where: { id: repositoryId },
    include: { pullRequests: { where: { number: { in: infos.map(({ number }) => number) } }, omit: { id: true } } },
  });
  if (repository.hostId && infos.some((info) => info.repository && info.repository.hostId !== repository.hostId))
    throw new RepositoryMoved(repository);
  const stored = new Map(pullRequests.map((pull) => [pull.number, pull]));
  const changed = storable(infos)
    .map(({ size, mergedOnto, repository: _, ...info }) => ({
      ...info,
      repositoryId,
      createdAt: new Date(info.createdAt),
      updatedAt: new Date(info.updatedAt),
    }))
    .filter((row) => !isDeepStrictEqual(row, stored.get(row.number)));
  if (changed.length === 0) return;

  await db().$transaction(async (tx) => {
    // One writer at a time, so that each change is an event exactly once.
    await tx.$executeRaw`SELECT FROM "Repository" WHERE id = ${repositoryId} FOR NO KEY UPDATE`;
    const earlier = await tx.pullRequest.findMany({
      where: { repositoryId, number: { in: changed.map(({ number }) => number) } },
    });
    const created = await tx.pullRequest.createManyAndReturn({ data: changed, skipDuplicates: true });
    const changes: PullChange[] = created.map((after) => ({ before: undefined, after }));
    for (const before of earlier) {
      const data = changed.find(({ number }) => number === before.number);
      if (data && data.updatedAt >= before.updatedAt)
        changes.push({ before, after: await tx.pullRequest.update({ where: { id: before.id }, data }) });
    }
    for (const { before, after } of changes)
      if (before && before.headSha !== after.headSha) await reopenUnreviewedFixes(tx, repository.workspaceId, after.id);
    await noteRequests(tx, repository.owner, changes);
    await noteEvents(tx, repository, changes);
    const pullRequestId = changes.length === 1 ? changes[0]?.after.id : null;
    if (changes.length > 0) await announce(tx, repository.workspaceId, { pullRequestId });
  });
}
