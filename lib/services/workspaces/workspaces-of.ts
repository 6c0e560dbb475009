import { db } from "@/lib/db/client";

export interface WorkspaceSummary {
  slug: string;
  name: string;
  isSample: boolean;
}

/** Real workspaces come first, the oldest at the top. */
export function workspacesOf(userId: string, among?: string[]): Promise<WorkspaceSummary[]> {
  return db().workspace.findMany({
    where: { id: { in: among }, members: { some: { userId } } },
    orderBy: [{ isSample: "asc" }, { createdAt: "asc" }],
    select: { slug: true, name: true, isSample: true },
  });
}
