import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Transaction } from "./client";

/** Stores each distinct content once per workspace, compressed, and gives the hashes in the order of `contents`. */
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
  // In one order, so that reviewers who store the same prefix at once cannot deadlock.
  await tx.blob.createMany({ data: blobs.toSorted((a, b) => a.hash.localeCompare(b.hash)), skipDuplicates: true });
  return blobs.map(({ hash }) => hash);
}

export function readBlob(stored: Uint8Array): Buffer {
  return gunzipSync(stored);
}
