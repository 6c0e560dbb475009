import { db } from "@/lib/db/client";

export interface WorkspaceSummary {
  slug: string;
  name: string;
  isSample: boolean;
}

/** Real workspaces come first, the oldest at the top. */
export function workspacesOf(userId: string): Promise<WorkspaceSummary[]> {
  return db().workspace.findMany({
    where: { members: { some: { userId } } },
    orderBy: [{ isSample: "asc" }, { createdAt: "asc" }],
    select: { slug: true, name: true, isSample: true },
  });
}
