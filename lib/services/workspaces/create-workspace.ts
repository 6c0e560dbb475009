import { db, type Transaction } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";

/** The user whom `control-center login-link` signs in: whoever runs the installation. */
export const OWNER_ID = "owner";

interface NewWorkspace {
  name: string;
  slug: string;
  adminUserId: string;
  isSample?: boolean;
}

export function createWorkspace(
  { adminUserId, ...workspace }: NewWorkspace,
  tx: Transaction = db(),
): Promise<Workspace> {
  return tx.workspace.create({
    data: {
      ...workspace,
      usesEnvironment: adminUserId === OWNER_ID,
      members: { create: { userId: adminUserId, role: "admin" } },
    },
  });
}

export const SAMPLE_SLUG = "sample";

/** Keeps every other transaction from taking a slug until this one ends. */
export async function lockSlugs(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('workspace slugs'))`;
}

/** `wanted`, with a random ending if it is taken or is kept for a sample. Call it under `lockSlugs`. */
export async function freeSlug(tx: Transaction, wanted: string, { isSample = false } = {}): Promise<string> {
  const taken = (wanted === SAMPLE_SLUG && !isSample) || (await tx.workspace.count({ where: { slug: wanted } })) > 0;
  return taken ? `${wanted}-${crypto.randomUUID().slice(0, 8)}` : wanted;
}
