import { AppError } from "@/lib/app-error";
import { messageSchema, type Message } from "@/lib/ports/model";
import { readBlob, storeBlobs } from "./blobs";
import { db, type Transaction } from "./client";

/** Stores each distinct message once per workspace, however many conversations hold it. */
export async function storeMessages(
  tx: Transaction,
  workspaceId: string,
  agentRunId: string,
  from: number,
  messages: Message[],
): Promise<void> {
  const hashes = await storeBlobs(
    tx,
    workspaceId,
    messages.map((message) => JSON.stringify(message)),
  );
  await tx.message.createMany({
    data: hashes.map((blobHash, index) => ({ agentRunId, sequence: from + index, blobHash })),
  });
}

/** Empty for an agent run of another workspace. Throws for a trace that was removed. */
export async function loadTranscript(workspaceId: string, agentRunId: string): Promise<Message[]> {
  const rows = await db().$queryRaw<{ bytes: Uint8Array | null }[]>`
    SELECT b.bytes FROM "Message" m
    JOIN "AgentRun" a ON a.id = m."agentRunId"
    JOIN "Run" r ON r.id = a."runId" AND r."workspaceId" = ${workspaceId}
    LEFT JOIN "Blob" b ON b."workspaceId" = r."workspaceId" AND b.hash = m."blobHash"
    WHERE m."agentRunId" = ${agentRunId} ORDER BY m.sequence`;
  return rows.map(({ bytes }) => {
    if (!bytes) {
      throw new AppError(
        "not_found",
        "This trace was removed, being older than CONTROL_CENTER_RETENTION_DAYS allows. What the agent filed is kept.",
      );
    }
    return messageSchema.parse(JSON.parse(readBlob(bytes).toString()));
  });
}
