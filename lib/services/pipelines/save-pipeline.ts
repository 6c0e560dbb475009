import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { BUILT_INS } from "@/lib/review/pipelines/built-ins";
import { inputsFor, MAX_YAML_CHARACTERS, nameSchema, requirePipeline } from "@/lib/review/pipelines/definition";
import { codesEverywhere, triggerRuleSchema } from "@/lib/review/pipelines/trigger";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { noSuchPipeline } from "./find-pipeline";

/** Makes a new version. Runs that have begun keep theirs. */
export const savePipeline = defineCommand({
  permission: "admin",
  input: z.object({
    name: nameSchema,
    yaml: z.string().max(MAX_YAML_CHARACTERS),
    /** The version that was edited; 0 for a new pipeline. */
    after: z.int().min(0),
  }),
  run: (caller, { name, yaml, after }): Promise<{ name: string; version: number }> =>
    db().$transaction(async (tx) => {
      const { workspaceId } = caller;
      if (BUILT_INS.has(name)) throw new AppError("conflict", `${name} is built in. Give the copy another name.`);
      const definition = requirePipeline(yaml);
      await lockWorkspace(tx, workspaceId);
      const latest = await tx.pipelineVersion.findFirst({ where: { workspaceId, name }, orderBy: { version: "desc" } });
      if ((latest?.version ?? 0) !== after) {
        throw new AppError(
          "conflict",
          after === 0
            ? `There is a pipeline named ${name} already.`
            : "Someone has saved or deleted it meanwhile. Your text is kept as a draft.",
        );
      }
      if (latest?.yaml === yaml) return { name, version: after };
      for (const { rule: stored } of await tx.trigger.findMany({ where: { workspaceId, pipeline: name } })) {
        const rule = triggerRuleSchema.parse(stored);
        if (codesEverywhere(definition.graph, rule)) {
          throw new AppError(
            "conflict",
            "Its schedule names no repository, so the coder would work on every one. Remove that trigger first.",
          );
        }
        try {
          inputsFor(definition, rule.inputs);
        } catch (error) {
          if (!(error instanceof AppError)) throw error;
          throw new AppError("conflict", `One of its triggers could no longer start it. ${error.message}`);
        }
      }
      await tx.pipelineVersion.create({ data: { workspaceId, name, yaml, version: after + 1, savedBy: caller.name } });
      await recordEvent(tx, caller, "pipeline.saved", name, { name, number: after + 1 });
      return { name, version: after + 1 };
    }),
});

/** Its triggers go with it. Its runs stay, and those under way go on. */
export const deletePipeline = defineCommand({
  permission: "admin",
  input: z.object({ name: z.string() }),
  run: (caller, { name }): Promise<null> =>
    db().$transaction(async (tx) => {
      const { workspaceId } = caller;
      await lockWorkspace(tx, workspaceId);
      if ((await tx.pipelineVersion.deleteMany({ where: { workspaceId, name } })).count === 0)
        throw noSuchPipeline(name);
      await tx.trigger.deleteMany({ where: { workspaceId, pipeline: name } });
      await recordEvent(tx, caller, "pipeline.deleted", name, { name });
      return null;
    }),
});
