import { db } from "@/lib/db/client";

export type Environment = Record<string, string | undefined>;

/**
 * The environment variables that a workspace may take its connections from. Only the owner's workspaces may use the
 * server's keys.
 */
export async function environmentOf(workspaceId: string): Promise<Environment> {
  return (await mayUseEnvironment(workspaceId)) ? process.env : {};
}

export async function mayUseEnvironment(workspaceId: string): Promise<boolean> {
  return (await db().workspace.count({ where: { id: workspaceId, usesEnvironment: true } })) > 0;
}
