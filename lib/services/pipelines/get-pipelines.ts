import { z } from "zod";
import { db } from "@/lib/db/client";
import { BUILT_INS } from "@/lib/review/pipelines/built-ins";
import { toYaml } from "@/lib/review/pipelines/definition";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { triggerRuleSchema, type TriggerRule } from "@/lib/review/pipelines/trigger";
import { defineQuery } from "@/lib/services/use-case";
import { findPipeline, noSuchPipeline, type Pipeline } from "./find-pipeline";

export interface TriggerView {
  id: string;
  rule: TriggerRule;
  addedBy: string;
  nextAt: string | null;
  /** Why it last failed to start a run. */
  problem: string | null;
}

export interface PipelineView extends Pipeline {
  writes: string[];
  triggers: TriggerView[];
}

async function viewsOf(workspaceId: string, names: string[]): Promise<PipelineView[]> {
  const [pipelines, triggers] = await Promise.all([
    Promise.all(names.map((name) => findPipeline(workspaceId, name))),
    db().trigger.findMany({ where: { workspaceId }, include: { addedBy: true }, orderBy: { createdAt: "asc" } }),
  ]);
  return pipelines.map((pipeline) => ({
    ...pipeline,
    writes: writesOf(pipeline.graph),
    triggers: triggers
      .filter((trigger) => trigger.pipeline === pipeline.name)
      .map(({ id, rule, addedBy, nextAt, problem }) => ({
        id,
        problem,
        rule: triggerRuleSchema.parse(rule),
        addedBy: addedBy.name,
        nextAt: nextAt?.toISOString() ?? null,
      })),
  }));
}

/** The built-ins, then the workspace's own. */
export const listPipelines = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<PipelineView[]> {
    const own = await db().pipelineVersion.groupBy({ by: "name", where: { workspaceId }, orderBy: { name: "asc" } });
    return viewsOf(workspaceId, [...BUILT_INS.keys(), ...own.map(({ name }) => name)]);
  },
});

export interface PipelineDetail extends PipelineView {
  /** Newest first. A built-in has one, numbered 0. */
  versions: { version: number; yaml: string; savedBy: string | null }[];
}

export const getPipeline = defineQuery({
  permission: "read",
  input: z.object({ name: z.string() }),
  async run({ workspaceId }, { name }): Promise<PipelineDetail> {
    const [view] = await viewsOf(workspaceId, [name]);
    const saved = await db().pipelineVersion.findMany({
      where: { workspaceId, name },
      select: { version: true, yaml: true, savedBy: true },
      orderBy: { version: "desc" },
      take: 20,
    });
    if (!view) throw noSuchPipeline(name);
    return { ...view, versions: view.version === null ? [{ version: 0, yaml: toYaml(view), savedBy: null }] : saved };
  },
});
