import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineQuery, type Role } from "@/lib/services/use-case";
import { workspacesOf, workspaceSummary, type WorkspaceSummary } from "@/lib/services/workspaces/workspaces-of";

export interface Viewer {
  userId: string;
  name: string;
  role: Role;
  githubLogin: string | null;
  /** The login comes from a GitHub sign-in or link, so it cannot be edited. */
  loginVerified: boolean;
  signsInWithGitHub: boolean;
  /** The session came from an admin's link, and opens only the workspaces that it has a link for. */
  confined: boolean;
  workspace: WorkspaceSummary;
  workspaces: WorkspaceSummary[];
}

/** The signed-in person, the current workspace, and the workspaces that they can switch to. */
export const getViewer = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId, userId, name, role, confined = false, opens }): Promise<Viewer> {
    const [{ githubLogin, accounts }, links, workspace, workspaces] = await Promise.all([
      db().user.findUniqueOrThrow({ where: { id: userId }, include: { accounts: { select: { id: true } } } }),
      db().gitHubLink.count({ where: { userId } }),
      workspaceSummary(workspaceId),
      workspacesOf(userId, confined ? (opens ?? [workspaceId]) : undefined),
    ]);
    return {
      userId,
      name,
      role,
      githubLogin,
      loginVerified: accounts.length + links > 0,
      signsInWithGitHub: accounts.length > 0,
      confined,
      workspace,
      workspaces,
    };
  },
});
