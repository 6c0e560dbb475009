import { z } from "zod";
import { db } from "@/lib/db/client";
import { refuseInSample } from "@/lib/services/sample-guard";
import { defineCommand } from "@/lib/services/use-case";
import { deleteConnection } from "./saved-connection";

/** Deletes what was saved, which puts the environment's connection, if any, back in force. */
export const removeConnection = defineCommand({
  permission: "admin",
  input: z.object({ kind: z.enum(["github", "model"]) }),
  async run(caller, { kind }): Promise<null> {
    await refuseInSample(caller.workspaceId, "connections");
    await db().$transaction((tx) => deleteConnection(tx, caller, kind));
    return null;
  },
});
