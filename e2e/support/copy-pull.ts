import { db } from "@/lib/db/client";
import type { StandInGitHub } from "@/lib/sample/github";
import { expect } from "./test";

/** Stores copies of a watched pull request, numbered from 100, and gives the original's id. */
export async function copyPull(workspaceId: string, gitHub: StandInGitHub, count: number) {
  // A sync that began before the list's ETag was stored would close the copies. Those that follow a 304 read no list.
  await db().repository.updateMany({ where: { workspaceId }, data: { nextSyncAt: new Date() } });
  await expect.poll(() => gitHub.requests("listPulls").map(({ status }) => status)).toContain(304);

  const { id, ...pull } = await db().pullRequest.findFirstOrThrow({ where: { repository: { workspaceId } } });
  const data = Array.from({ length: count }, (_, index) => ({ ...pull, id: `${id}-${index}`, number: 100 + index }));
  await db().pullRequest.createMany({ data });
  return id;
}
