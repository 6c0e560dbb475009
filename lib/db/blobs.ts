import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { db, type Transaction } from "./client";

/** Stands in place of the hash of a trace or a file that the retention setting removed. */
export const REMOVED = "removed";

const SWEPT_AT_ONCE = 5_000;
const sweepLock = (workspaceId: string): string => `blobs ${workspaceId}`;

/**
 * Stores each distinct content once per workspace, compressed, and gives the hashes in the order of `contents`.
 * Refer to them in the same transaction, until the end of which no sweep can take them for unused.
 */
export async function storeBlobs(
  tx: Transaction,
  workspaceId: string,
  contents: (string | Uint8Array)[],
): Promise<string[]> {
  const blobs = contents.map((content) => ({
    workspaceId,
    hash: createHash("sha256").update(content).digest("hex"),
    bytes: gzipSync(content),
  }));
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(${sweepLock(workspaceId)}, 0))`;
  // In one order, so that reviewers who store the same prefix at once cannot deadlock.
  await tx.blob.createMany({ data: blobs.toSorted((a, b) => a.hash.localeCompare(b.hash)), skipDuplicates: true });
  return blobs.map(({ hash }) => hash);
}

export function readBlob(stored: Uint8Array): Buffer {
  return gunzipSync(stored);
}

export async function deleteUnusedBlobs(tx: Transaction, workspaceId: string, hashes: string[]): Promise<void> {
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

/** Deletes every blob of the workspace that nothing refers to, and is safe beside runs that store the same content. */
export async function sweepBlobs(workspaceId: string): Promise<void> {
  const unused = await db().$queryRaw<{ hash: string }[]>`
    SELECT hash FROM "Blob" WHERE "workspaceId" = ${workspaceId}
    EXCEPT SELECT m."blobHash" FROM "Message" m JOIN "AgentRun" a ON a.id = m."agentRunId"
      JOIN "Run" r ON r.id = a."runId" WHERE r."workspaceId" = ${workspaceId}
    EXCEPT SELECT f."blobHash" FROM "Artifact" f JOIN "Run" r ON r.id = f."runId" WHERE r."workspaceId" = ${workspaceId}`;
  while (unused.length > 0) {
    const hashes = unused.splice(0, SWEPT_AT_ONCE).map(({ hash }) => hash);
    await db().$transaction(async (tx) => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${sweepLock(workspaceId)}, 0))`;
      await deleteUnusedBlobs(tx, workspaceId, hashes);
    });
  }
}
