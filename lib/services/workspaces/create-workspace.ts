import { db, type Transaction } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";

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
  return tx.workspace.create({ data: { ...workspace, members: { create: { userId: adminUserId, role: "admin" } } } });
}
