import { db, type Transaction } from "@/lib/db/client";

export interface WorkspaceSummary {
  slug: string;
  name: string;
  isSample: boolean;
}

const SUMMARY = { slug: true, name: true, isSample: true } as const;

export function workspaceSummary(id: string): Promise<WorkspaceSummary> {
  return db().workspace.findUniqueOrThrow({ where: { id }, select: SUMMARY });
}

/** Real workspaces come first, the oldest at the top. */
export function workspacesOf(userId: string, among?: string[]): Promise<WorkspaceSummary[]> {
  return db().workspace.findMany({
    where: { id: { in: among }, members: { some: { userId } } },
    orderBy: [{ isSample: "asc" }, { createdAt: "asc" }],
    select: SUMMARY,
  });
}

/** A sample does not count: anyone can make their own, so it must not keep them signed in. */
export async function hasWorkspace(
  tx: Transaction,
  userId: string,
  { besides }: { besides?: string } = {},
): Promise<boolean> {
  return (await tx.member.count({ where: { userId, workspace: { id: { not: besides }, isSample: false } } })) > 0;
}
