import type { Transaction } from "./client";
import type { Prisma } from "./generated/client";

/** Also deletes the blobs that only these runs used. Those belong to the workspace, so no cascade reaches them. */
export async function deleteRuns(tx: Transaction, workspaceId: string, run: Prisma.RunWhereInput): Promise<void> {
  const messages = await tx.message.groupBy({ by: "blobHash", where: { agentRun: { run } } });
  const artifacts = await tx.artifact.groupBy({ by: "blobHash", where: { run } });
  await tx.run.deleteMany({ where: run });
  await deleteUnusedBlobs(
    tx,
    workspaceId,
    [...messages, ...artifacts].map(({ blobHash }) => blobHash),
  );
}

async function deleteUnusedBlobs(tx: Transaction, workspaceId: string, hashes: string[]): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM "Blob" b WHERE b."workspaceId" = ${workspaceId} AND b.hash = ANY(${hashes})
    AND NOT EXISTS (
      SELECT FROM "Message" m JOIN "AgentRun" a ON a.id = m."agentRunId" JOIN "Run" r ON r.id = a."runId"
      WHERE m."blobHash" = b.hash AND r."workspaceId" = ${workspaceId}
    )
    AND NOT EXISTS (
      SELECT FROM "Artifact" f JOIN "Run" r ON r.id = f."runId"
      WHERE f."blobHash" = b.hash AND r."workspaceId" = ${workspaceId}
    )`;
}
