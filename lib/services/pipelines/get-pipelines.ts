import { z } from "zod";
import { db } from "@/lib/db/client";
import { BUILT_INS } from "@/lib/review/pipelines/built-ins";
import { toYaml } from "@/lib/review/pipelines/definition";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { triggerRuleSchema, type TriggerRule } from "@/lib/review/pipelines/trigger";
import type { Pipeline } from "@/lib/services/reviews/start-pipeline";
import { defineQuery } from "@/lib/services/use-case";
import { findPipeline } from "./find-pipeline";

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

async function viewOf(workspaceId: string, name: string): Promise<PipelineView> {
  const [pipeline, triggers] = await Promise.all([
    findPipeline(workspaceId, name),
    db().trigger.findMany({
      where: { workspaceId, pipeline: name },
      include: { addedBy: true },
      orderBy: { createdAt: "asc" },
    }),
  ]);
  return {
    ...pipeline,
    writes: writesOf(pipeline.graph),
    triggers: triggers.map(({ id, rule, addedBy, nextAt, problem }) => ({
      id,
      problem,
      rule: triggerRuleSchema.parse(rule),
      addedBy: addedBy.name,
      nextAt: nextAt?.toISOString() ?? null,
    })),
  };
}

/** The built-ins, then the workspace's own. */
export const listPipelines = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<PipelineView[]> {
    const own = await db().pipelineVersion.groupBy({ by: "name", where: { workspaceId }, orderBy: { name: "asc" } });
    const names = [...BUILT_INS.keys(), ...own.map(({ name }) => name)];
    return Promise.all(names.map((name) => viewOf(workspaceId, name)));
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
    const view = await viewOf(workspaceId, name);
    const saved = await db().pipelineVersion.findMany({
      where: { workspaceId, name },
      select: { version: true, yaml: true, savedBy: true },
      orderBy: { version: "desc" },
      take: 20,
    });

    return { ...view, versions: view.version === null ? [{ version: 0, yaml: toYaml(view), savedBy: null }] : saved };
  },
});
