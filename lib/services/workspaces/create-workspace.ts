import { db, type Transaction } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";
import { OWNER_ID } from "./owner-id";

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
