import type { Transaction } from "@/lib/db/client";

export const SAMPLE_SLUG = "sample";

/** Until the transaction ends, nobody else is given one. */
export async function lockSlugs(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('workspace slugs'))`;
}

/** `wanted`, with a random ending if it is taken or is kept for a sample. Call it under `lockSlugs`. */
export async function freeSlug(tx: Transaction, wanted: string, { isSample = false } = {}): Promise<string> {
  const taken = (wanted === SAMPLE_SLUG && !isSample) || (await tx.workspace.count({ where: { slug: wanted } })) > 0;
  return taken ? `${wanted}-${crypto.randomUUID().slice(0, 8)}` : wanted;
}
