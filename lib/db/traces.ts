import { AppError } from "@/lib/app-error";
import { messageSchema, type Message } from "@/lib/ports/model";
import type { TranscriptUpdate } from "@/lib/ports/store";
import { readBlob, storingBlobs } from "./blobs";
import { db } from "./client";
import { Prisma } from "./generated/client";
import { storable } from "./storable";

/**
 * Stores each distinct message once per workspace, however many conversations hold it, and counts a reply as a turn.
 * One statement, since it runs three times a turn for every agent.
 */
export async function storeMessages(
  workspaceId: string,
  agentRunId: string,
  { from, messages, usage, activity }: TranscriptUpdate,
): Promise<void> {
  const { hashes, withBlobs } = storingBlobs(
    workspaceId,
    messages.map((message) => JSON.stringify(message)),
  );
  const countTurn =
    usage &&
    Prisma.sql`, turn AS (
      UPDATE "AgentRun" SET activity = ${storable(activity) ?? null}, turns = turns + 1,
        "inputTokens" = "inputTokens" + ${usage.inputTokens},
        "cachedTokens" = "cachedTokens" + ${usage.cachedTokens},
        "cacheWriteTokens" = "cacheWriteTokens" + ${usage.cacheWriteTokens},
        "outputTokens" = "outputTokens" + ${usage.outputTokens},
        "longInputTokens" = "longInputTokens" + ${usage.longInputTokens ?? 0},
        "longCachedTokens" = "longCachedTokens" + ${usage.longCachedTokens ?? 0},
        "longCacheWriteTokens" = "longCacheWriteTokens" + ${usage.longCacheWriteTokens ?? 0},
        "longOutputTokens" = "longOutputTokens" + ${usage.longOutputTokens ?? 0},
        estimated = estimated OR ${usage.estimated ?? false}
      WHERE id = ${agentRunId}
    )`;
  await db().$executeRaw`${withBlobs} ${countTurn ?? Prisma.empty}
    INSERT INTO "Message" ("agentRunId", sequence, "blobHash")
    SELECT ${agentRunId}, ${from}::int + place - 1, hash
    FROM unnest(${hashes}::text[]) WITH ORDINALITY AS message (hash, place)`;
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
