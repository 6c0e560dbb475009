import { db } from "@/lib/db/client";
import type { Persistence } from "@/lib/sample/github/store";

/** What a sample's stand-in GitHub has received. Each process runs a copy of the stand-in, and they all share this. */
export function sampleState(workspaceId: string): Persistence {
  const where = { workspaceId };
  return {
    load: async () => (await db().sampleState.findUnique({ where }))?.state,
    edit: (work) =>
      db().$transaction(async (tx) => {
        await tx.$executeRaw`SELECT FROM "SampleState" WHERE "workspaceId" = ${workspaceId} FOR UPDATE`;
        const saved = await tx.sampleState.findUnique({ where });
        return work(saved?.state, async (state) => void (await tx.sampleState.updateMany({ where, data: { state } })));
      }),
  };
}
