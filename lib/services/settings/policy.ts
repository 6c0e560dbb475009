import { z } from "zod";
import { db } from "@/lib/db/client";
import { policySchema, type Policy } from "@/lib/review/policy";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, defineQuery } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";

export async function loadPolicy(workspaceId: string): Promise<Policy> {
  const { policy } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  return policySchema.parse(policy);
}

export const getPolicy = defineQuery({
  permission: "read",
  input: z.object({}),
  run: ({ workspaceId }): Promise<Policy> => loadPolicy(workspaceId),
});

const { level, gates, layout, ciLogins, language, tokenBudget, costBudget } = policySchema.shape;

/** Without the defaults, which would reset each field that is left out. */
const changeSchema = z.object({
  level: level.unwrap().exactOptional(),
  gates: gates.unwrap().exactOptional(),
  proveSerious: z.boolean().exactOptional(),
  juryOnDoubt: z.boolean().exactOptional(),
  keepThreadsCurrent: z.boolean().exactOptional(),
  layout: layout.unwrap().exactOptional(),
  ciLogins: ciLogins.unwrap().exactOptional(),
  language: language.unwrap().exactOptional(),
  tokenBudget: tokenBudget.unwrap().exactOptional(),
  costBudget: costBudget.unwrap().exactOptional(),
  dailyTokenBudget: tokenBudget.unwrap().exactOptional(),
  dailyCostBudget: costBudget.unwrap().exactOptional(),
});

/** A review that has started keeps the policy that it began with. */
export const updatePolicy = defineCommand({
  permission: "admin",
  input: changeSchema,
  run: (caller, change): Promise<Policy> =>
    db().$transaction(async (tx) => {
      const where = { id: caller.workspaceId };
      const from = policySchema.parse((await lockWorkspace(tx, caller.workspaceId)).policy);
      const to = { ...from, ...change };
      await tx.workspace.update({ where, data: { policy: to } });
      await recordEvent(tx, caller, "policy.changed", caller.workspaceId, { from, to });
      return to;
    }),
});
