import type { Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Write } from "@/lib/review/publish/write";

export const PUBLISH_WORKFLOW = "publish";

/** Replaces whatever the publication had planned. */
export async function planWrites(tx: Transaction, publicationId: string, writes: Write[]): Promise<void> {
  await tx.outbound.deleteMany({ where: { publicationId } });
  await tx.outbound.createMany({
    data: writes.map((payload, position) => {
      return { marker: payload.key, publicationId, position, payload, findingIds: payload.findingIds };
    }),
  });
}

export async function enqueuePublication(tx: Transaction, publicationId: string, writes: Write[]): Promise<void> {
  await planWrites(tx, publicationId, writes);
  const id = `publish-${publicationId}`;
  await enqueueWorkflow(tx, { name: PUBLISH_WORKFLOW, id, queue: "outbound", input: publicationId });
}
