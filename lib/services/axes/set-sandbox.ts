import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import { recordEvent } from "@/lib/services/events";
import { findRepository } from "@/lib/services/repositories";
import { defineCommand } from "@/lib/services/use-case";

/** Lets a repository's own commands run, in the sandbox. */
export const setSandbox = defineCommand({
  permission: "admin",
  input: z.object({ repositoryId: z.string(), on: z.boolean() }),
  async run(caller, { repositoryId, on }): Promise<null> {
    const repository = await findRepository(caller, repositoryId);
    await db().$transaction(async (tx) => {
      await tx.repository.update({ where: { id: repositoryId }, data: { sandbox: on } });
      await recordEvent(tx, caller, "sandbox.switched", repositoryId, { repository: formatRepoRef(repository), on });
    });
    return null;
  },
});
