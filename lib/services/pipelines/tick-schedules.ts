import { db, type Transaction } from "@/lib/db/client";
import type { Trigger } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { formatRepoRef } from "@/lib/github/references";
import { targetOf } from "@/lib/review/graph";
import { admits, admitsName, triggerRuleSchema, type TriggerRule } from "@/lib/review/pipelines/trigger";
import type { Pipeline } from "@/lib/services/reviews/start-pipeline";
import { findPipeline } from "./find-pipeline";
import { problemOf } from "@/lib/services/problem-of";
import { noteFiring } from "@/lib/services/pulls/note-events";
import { nextTick } from "./schedule";

const RETRY_MS = 60_000;

/** Notes a run for each target of each schedule that is due. Ticks that were missed while nothing ran count as one. */
export async function tickSchedules(): Promise<void> {
  const now = new Date();
  for (const trigger of await db().trigger.findMany({ where: { nextAt: { lte: now } } })) {
    await tick(trigger, now).catch(async (error: unknown) => {
      // Set aside, so that it keeps no other schedule from its turn.
      const problem = storable(problemOf(error, "A schedule failed", { trigger: trigger.id }));
      const nextAt = new Date(now.getTime() + RETRY_MS);
      await db().trigger.updateMany({ where: { id: trigger.id, nextAt: trigger.nextAt }, data: { problem, nextAt } });
    });
  }
}

async function tick(trigger: Trigger, now: Date): Promise<void> {
  const rule = triggerRuleSchema.parse(trigger.rule);
  const pipeline = await findPipeline(trigger.workspaceId, trigger.pipeline);
  await db().$transaction(async (tx) => {
    // Moving it on is the claim: of several workers, only one finds it as it was.
    const { count } = await tx.trigger.updateMany({
      where: { id: trigger.id, nextAt: trigger.nextAt },
      data: { nextAt: nextTick(rule, now) },
    });
    if (count === 0) return;
    for (const target of await targetsOf(tx, trigger, rule, pipeline))
      await noteFiring(tx, { triggerId: trigger.id, ...target }, now);
  });
}

async function targetsOf(
  tx: Transaction,
  { workspaceId }: Trigger,
  rule: TriggerRule,
  { graph }: Pipeline,
): Promise<{ repositoryId: string | null; pullRequestId: string | null }[]> {
  if (targetOf(graph) === "workspace") return [{ repositoryId: null, pullRequestId: null }];
  const repositories = await tx.repository.findMany({
    where: { workspaceId },
    include: { pullRequests: { where: { state: "open" }, omit: { body: true } } },
  });
  if (targetOf(graph) === "repository") {
    return repositories
      .filter((it) => admitsName(rule.repositories, formatRepoRef(it)))
      .map(({ id }) => ({ repositoryId: id, pullRequestId: null }));
  }
  return repositories.flatMap((repository) =>
    repository.pullRequests
      .filter((pull) => admits(rule, formatRepoRef(repository), pull))
      .map(({ id }) => ({ repositoryId: repository.id, pullRequestId: id })),
  );
}
