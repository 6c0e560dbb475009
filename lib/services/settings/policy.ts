import { z } from "zod";
import { db } from "@/lib/db/client";
import { levelSchema } from "@/lib/review/levels";
import { policySchema, type Policy } from "@/lib/review/policy";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, defineQuery } from "@/lib/services/use-case";

export const getPolicy = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<Policy> {
    const { policy } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
    return policySchema.parse(policy);
  },
});

/** A review that has started keeps the policy that it began with. */
export const updatePolicy = defineCommand({
  permission: "admin",
  input: z.object({ level: levelSchema }),
  run: (caller, change): Promise<Policy> =>
    db().$transaction(async (tx) => {
      const where = { id: caller.workspaceId };
      const from = policySchema.parse((await tx.workspace.findUniqueOrThrow({ where })).policy);
      const to = { ...from, ...change };
      await tx.workspace.update({ where, data: { policy: to } });
      await recordEvent(tx, caller, "policy.changed", caller.workspaceId, { from, to });
      return to;
    }),
});
