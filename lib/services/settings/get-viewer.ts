import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineQuery, type Role } from "@/lib/services/use-case";
import { workspacesOf, type WorkspaceSummary } from "@/lib/services/workspaces/workspaces-of";

export interface Viewer {
  name: string;
  role: Role;
  githubLogin: string | null;
  workspace: WorkspaceSummary;
  workspaces: WorkspaceSummary[];
}

/** Who is looking, and from where. */
export const getViewer = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId, userId, name, role }): Promise<Viewer> {
    const [{ githubLogin }, workspace, workspaces] = await Promise.all([
      db().user.findUniqueOrThrow({ where: { id: userId } }),
      db().workspace.findUniqueOrThrow({
        where: { id: workspaceId },
        select: { slug: true, name: true, isSample: true },
      }),
      workspacesOf(userId),
    ]);
    return { name, role, githubLogin, workspace, workspaces };
  },
});
