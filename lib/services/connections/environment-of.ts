import { db } from "@/lib/db/client";

export type Environment = Record<string, string | undefined>;

/** The variables that a workspace may take its connections from. The server's keys are the owner's to spend. */
export async function environmentOf(workspaceId: string): Promise<Environment> {
  const allowed = await db().workspace.count({ where: { id: workspaceId, usesEnvironment: true } });
  return allowed ? process.env : {};
}
