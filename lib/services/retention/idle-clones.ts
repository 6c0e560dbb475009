import { db } from "@/lib/db/client";
import { NOT_ENDED } from "@/lib/db/store/run-scope";
import { cloneDir } from "@/lib/git/clone-dir";
import { clonesUnusedSince, removeClone } from "@/lib/git/unused-clones";

/** A clone may be the last to hold a commit that a force-push replaced, so it stays while anything may ask for one. */
export async function removeIdleClones(cutoff: Date): Promise<number> {
  const needed = await db().repository.findMany({
    where: {
      OR: [
        { cases: { some: {} } },
        { pipelineRuns: { some: { status: { in: NOT_ENDED } } } },
        { panels: { some: { status: "running" } } },
        { pullRequests: { some: { state: "open", space: { activePassId: { not: null } } } } },
        { pullRequests: { some: { questions: { some: { answer: null, problem: null } } } } },
      ],
    },
    select: { id: true },
  });
  const kept = new Set(needed.map(({ id }) => cloneDir(id)));
  const idle = (await clonesUnusedSince(cutoff)).filter((folder) => !kept.has(folder));
  for (const folder of idle) await removeClone(folder);
  return idle.length;
}
