import { db } from "@/lib/db/client";
import { cloneDir } from "@/lib/git/clone-dir";
import { clonesUnusedSince, removeClone } from "@/lib/git/unused-clones";
import { NOT_ENDED } from "@/lib/review/run-status";

/** A clone may be the last to hold a commit that a force-push replaced, so it stays while anything may ask for one. */
export async function removeIdleClones(cutoff: Date): Promise<number> {
  const run = { status: { in: NOT_ENDED } };
  const needed = await db().repository.findMany({
    where: {
      OR: [
        { cases: { some: {} } },
        { runs: { some: run } },
        { panels: { some: { run } } },
        { pullRequests: { some: { state: "open", space: { activePassId: { not: null } } } } },
        { pullRequests: { some: { questions: { some: { run } } } } },
      ],
    },
    select: { id: true },
  });
  const kept = new Set(needed.map(({ id }) => cloneDir(id)));
  const idle = (await clonesUnusedSince(cutoff)).filter((folder) => !kept.has(folder));
  for (const folder of idle) await removeClone(folder);
  return idle.length;
}
