import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { db, type Transaction } from "./client";
import { Prisma } from "./generated/client";

/** Stands in place of the hash of a trace or a file that the retention setting removed. */
export const REMOVED = "removed";

const SWEPT_AT_ONCE = 5_000;
const sweepLock = (workspaceId: string): string => `blobs ${workspaceId}`;

/**
 * The part of a statement that stores each distinct content once per workspace, compressed, with the hashes in the order
 * of `contents`. Refer to them in the same statement, until the end of which no sweep can take them for unused.
 */
export function storingBlobs(
  workspaceId: string,
  contents: (string | Uint8Array)[],
): { hashes: string[]; withBlobs: Prisma.Sql } {
  const hashes = contents.map((content) => createHash("sha256").update(content).digest("hex"));
  const packed = contents.map((content) => gzipSync(content).toString("base64"));
  // In one order, so that reviewers who store the same prefix at once cannot deadlock.
  const withBlobs = Prisma.sql`
    WITH no_sweep AS MATERIALIZED (
      SELECT pg_advisory_xact_lock_shared(hashtextextended(${sweepLock(workspaceId)}, 0))
    ), blobs AS (
      INSERT INTO "Blob" ("workspaceId", hash, bytes)
      SELECT ${workspaceId}, hash, decode(packed, 'base64')
      FROM no_sweep, unnest(${hashes}::text[], ${packed}::text[]) AS blob (hash, packed)
      ORDER BY hash ON CONFLICT DO NOTHING
    )`;
  return { hashes, withBlobs };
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
