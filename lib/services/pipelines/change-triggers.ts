import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { targetOf } from "@/lib/review/graph";
import { inputsFor } from "@/lib/review/pipelines/definition";
import { codesEverywhere, triggerRuleSchema, type TriggerRule } from "@/lib/review/pipelines/trigger";
import { recordEvent } from "@/lib/services/events";
import type { Pipeline } from "@/lib/services/reviews/start-pipeline";
import { findPipeline } from "./find-pipeline";
import { requireRightToWrite } from "./require-right-to-write";
import { defineCommand } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { globMistake } from "@/lib/util/path-globs";
import { nextTick } from "./schedule";

/** Its runs are started in the name of whoever adds it. */
export const addTrigger = defineCommand({
  permission: "admin",
  input: z.object({ pipeline: z.string(), rule: triggerRuleSchema }),
  async run(caller, { pipeline: name, rule }): Promise<{ triggerId: string }> {
    const { workspaceId } = caller;
    const pipeline = await findPipeline(workspaceId, name);
    requireFit(pipeline, rule);
    const nextAt = nextTick(rule, new Date());
    await requireRightToWrite(caller, pipeline);
    return db().$transaction(async (tx) => {
      // The pipeline may have been edited or deleted while GitHub was asked.
      await lockWorkspace(tx, workspaceId);
      requireFit(await findPipeline(workspaceId, name, tx), rule);
      const { id } = await tx.trigger.create({
        data: { workspaceId, pipeline: name, rule, nextAt, addedById: caller.actorId },
      });
      await recordEvent(tx, caller, "trigger.added", id, { name, kind: rule.event });
      return { triggerId: id };
    });
  },
});

function requireFit(pipeline: Pipeline, rule: TriggerRule): void {
  inputsFor(pipeline, rule.inputs);
  const mistake = rule.paths.map(globMistake).find(Boolean);
  if (mistake) throw new AppError("invalid", `${mistake}.`);
  if (targetOf(pipeline.graph) === "workspace" && rule.event !== "cron")
    throw new AppError("invalid", `${pipeline.name} works on no pull request, so it takes only a schedule.`);
  if (codesEverywhere(pipeline.graph, rule))
    throw new AppError("invalid", "Name the repositories that the coder is to work on.");
}

export const removeTrigger = defineCommand({
  permission: "admin",
  input: z.object({ triggerId: z.string() }),
  run: (caller, { triggerId: id }): Promise<null> =>
    db().$transaction(async (tx) => {
      const trigger = await tx.trigger.findFirst({ where: { id, workspaceId: caller.workspaceId } });
      if (!trigger) throw new AppError("not_found", "There is no such trigger in this workspace.");
      await tx.trigger.delete({ where: { id } });
      await recordEvent(tx, caller, "trigger.removed", id, { name: trigger.pipeline });
      return null;
    }),
});
