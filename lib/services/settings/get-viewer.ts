import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineQuery, type Role } from "@/lib/services/use-case";
import { workspacesOf, workspaceSummary, type WorkspaceSummary } from "@/lib/services/workspaces/workspaces-of";

export interface Viewer {
  userId: string;
  name: string;
  role: Role;
  githubLogin: string | null;
  /** GitHub vouched for the login, so it cannot be typed over. */
  loginVerified: boolean;
  /** The session opens only the workspaces whose links it came by. */
  confined: boolean;
  workspace: WorkspaceSummary;
  workspaces: WorkspaceSummary[];
}

/** Who is looking, and from where. */
export const getViewer = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId, userId, name, role, confined = false, opens }): Promise<Viewer> {
    const [{ githubLogin, accounts }, workspace, workspaces] = await Promise.all([
      db().user.findUniqueOrThrow({ where: { id: userId }, include: { accounts: { select: { id: true } } } }),
      workspaceSummary(workspaceId),
      workspacesOf(userId, confined ? (opens ?? [workspaceId]) : undefined),
    ]);
    return { userId, name, role, githubLogin, loginVerified: accounts.length > 0, confined, workspace, workspaces };
  },
});
