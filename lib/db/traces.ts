import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { messageSchema, type Message } from "@/lib/ports/model";
import { db, type Transaction } from "./client";

/** Stores each distinct message once per workspace, however many conversations hold it. */
export async function storeMessages(
  tx: Transaction,
  workspaceId: string,
  agentRunId: string,
  from: number,
  messages: Message[],
): Promise<void> {
  const blobs = messages.map((message) => {
    const json = JSON.stringify(message);
    return { workspaceId, hash: createHash("sha256").update(json).digest("hex"), bytes: gzipSync(json) };
  });
  // In one order, so that reviewers who store the same prefix at once cannot deadlock.
  await tx.blob.createMany({ data: blobs.toSorted((a, b) => a.hash.localeCompare(b.hash)), skipDuplicates: true });
  await tx.message.createMany({
    data: blobs.map(({ hash }, index) => ({ agentRunId, sequence: from + index, blobHash: hash })),
  });
}

/** Empty for an agent run of another workspace. */
export async function loadTranscript(workspaceId: string, agentRunId: string): Promise<Message[]> {
  const rows = await db().$queryRaw<{ bytes: Uint8Array }[]>`
    SELECT b.bytes FROM "Message" m
    JOIN "AgentRun" a ON a.id = m."agentRunId"
    JOIN "Run" r ON r.id = a."runId" AND r."workspaceId" = ${workspaceId}
    JOIN "Blob" b ON b."workspaceId" = r."workspaceId" AND b.hash = m."blobHash"
    WHERE m."agentRunId" = ${agentRunId} ORDER BY m.sequence`;
  return rows.map(({ bytes }) => messageSchema.parse(JSON.parse(gunzipSync(bytes).toString())));
}
