import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "./client";
import { readBlob, REMOVED, storingBlobs } from "./blobs";

/** Saving a name again replaces it. */
export async function storeArtifact(
  tx: Transaction,
  { workspaceId, runId }: { workspaceId: string; runId: string },
  name: string,
  bytes: Uint8Array,
): Promise<void> {
  const { hashes, withBlobs } = storingBlobs(workspaceId, [bytes]);
  await tx.$executeRaw`${withBlobs}
    INSERT INTO "Artifact" ("runId", name, "blobHash") VALUES (${runId}, ${name}, ${hashes[0]})
    ON CONFLICT ("runId", name) DO UPDATE SET "blobHash" = EXCLUDED."blobHash"`;
}

/** Null when there is none, or the run is of another workspace. Throws for one that was removed. */
export async function loadArtifact(workspaceId: string, runId: string, name: string): Promise<Buffer | null> {
  const artifact = await db().artifact.findFirst({ where: { runId, name, run: { workspaceId } } });
  if (artifact?.blobHash === REMOVED) {
    throw new AppError(
      "not_found",
      `The file ${name} was removed, being older than CONTROL_CENTER_RETENTION_DAYS allows. A new run makes it again.`,
    );
  }
  const blob =
    artifact && (await db().blob.findUnique({ where: { workspaceId_hash: { workspaceId, hash: artifact.blobHash } } }));
  return blob && readBlob(blob.bytes);
}
