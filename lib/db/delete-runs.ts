import { deleteUnusedBlobs } from "./blobs";
import type { Transaction } from "./client";
import type { Prisma } from "./generated/client";
import { keepUsageOf } from "./priced-usage";

/** Also deletes the blobs that only these runs used. Those belong to the workspace, so no cascade reaches them. */
export async function deleteRuns(tx: Transaction, workspaceId: string, run: Prisma.RunWhereInput): Promise<void> {
  const messages = await tx.message.groupBy({ by: "blobHash", where: { agentRun: { run } } });
  const artifacts = await tx.artifact.groupBy({ by: "blobHash", where: { run } });
  await keepUsageOf(tx, workspaceId, run);
  await tx.run.deleteMany({ where: run });
  await deleteUnusedBlobs(
    tx,
    workspaceId,
    [...messages, ...artifacts].map(({ blobHash }) => blobHash),
  );
}
