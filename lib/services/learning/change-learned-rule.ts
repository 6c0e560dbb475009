import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { ruleDraftSchema } from "@/lib/review/learned-rule";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";

const GONE = "There is no such rule in this workspace. It may have been deleted.";

/** For later reviews. What the rule has folded stays folded. */
export const updateLearnedRule = defineCommand({
  permission: "triage",
  input: ruleDraftSchema.extend({ ruleId: z.string() }),
  async run(caller, { ruleId, paths, text }): Promise<void> {
    const where = { id: ruleId, repository: { workspaceId: caller.workspaceId } };
    const data = { paths, text: await redact(text) };
    await db().$transaction(async (tx) => {
      if ((await tx.learnedRule.updateMany({ where, data })).count === 0) throw new AppError("not_found", GONE);
      await recordEvent(tx, caller, "rule.edited", ruleId, data);
    });
  },
});

/** Also unfolds what the rule had folded, except in passes that were replaced. */
export const deleteLearnedRule = defineCommand({
  permission: "triage",
  input: z.object({ ruleId: z.string() }),
  run: (caller, { ruleId }) =>
    db().$transaction(async (tx): Promise<void> => {
      const where = { id: ruleId, repository: { workspaceId: caller.workspaceId } };
      const rule = await tx.learnedRule.findFirst({ where, select: { paths: true, text: true } });
      if (!rule || (await tx.learnedRule.deleteMany({ where })).count === 0) throw new AppError("not_found", GONE);
      await recordEvent(tx, caller, "rule.deleted", ruleId, rule);
    }),
});
