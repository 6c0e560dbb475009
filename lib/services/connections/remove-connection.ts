import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { defineCommand } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { endpointNameSchema } from "./model-draft";
import { DEFAULT_NAME, deleteConnection } from "./saved-connection";

/** Deletes what was saved, which puts the environment's connection, if any, back in force. */
export const removeConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({ kind: z.enum(["github", "model"]), name: endpointNameSchema.default(DEFAULT_NAME) }),
  async run(caller, { kind, name }): Promise<null> {
    const { workspaceId } = caller;
    await db().$transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId);
      const users = await tx.agent.findMany({
        where: { workspaceId, connection: { kind, name } },
        orderBy: { name: "asc" },
      });
      if (users.length > 0) {
        const names = users.map((agent) => agent.name).join(", ");
        throw new AppError(
          "conflict",
          `${name} is in use by ${names}. Choose another endpoint under Settings → Agents first.`,
        );
      }
      await deleteConnection(tx, caller, kind, name);
    });
    return null;
  },
});
