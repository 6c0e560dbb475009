import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { lockRun, NOT_ENDED, UNDER_WAY } from "@/lib/db/store/run-scope";
import { stopRun } from "@/lib/db/store/run-store";
import { formatRepoRef } from "@/lib/github/references";
import { CODER_BRANCH_PREFIX } from "@/lib/outbound/propose-change";
import { hasStep } from "@/lib/review/graph";
import { inputsFor } from "@/lib/review/pipelines/definition";
import { admits, touches, triggerRuleSchema, type TriggerRule } from "@/lib/review/pipelines/trigger";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { callerOfActor } from "@/lib/services/members/caller-of-actor";
import { requireModel } from "@/lib/services/passes/require-model";
import { findPipeline } from "@/lib/services/pipelines/find-pipeline";
import { requireRightToWrite } from "@/lib/services/pipelines/run-pipeline";
import { startRun } from "@/lib/services/pipelines/start-run";
import { refreshPull, type FreshPull } from "@/lib/services/pulls/refresh-pull";
import { requirePermission } from "@/lib/services/run-use-case";

/** A worker that takes one up has this long. If it dies or fails, the firing is due again afterwards. */
const LEASE_MS = 60_000;
const BUSY_MS = 15_000;
const GIVE_UP_MS = 24 * 3_600_000;

type Firing = Prisma.FiringGetPayload<{ include: { trigger: true; repository: true } }>;

export async function fireDue(): Promise<void> {
  const due = await db().firing.findMany({
    where: { dueAt: { lte: new Date() } },
    include: { trigger: true, repository: true },
    orderBy: { dueAt: "asc" },
    take: 20,
  });
  await pLimit(4).map(due, async (firing) => {
    const { id, trigger, notedAt } = firing;
    const dueAt = new Date(Date.now() + LEASE_MS + Math.min(Date.now() - notedAt.getTime(), 30 * LEASE_MS));
    if ((await db().firing.updateMany({ where: { id, dueAt: firing.dueAt }, data: { dueAt } })).count === 0) return;
    // A newer event moves `dueAt`, and is then a firing of its own.
    const leased = { id, dueAt };
    const take = async (tx: Transaction): Promise<boolean> => (await tx.firing.deleteMany({ where: leased })).count > 0;
    let problem: string | null = null;
    try {
      if ((await fire(firing, take)) === "busy")
        await db().firing.updateMany({ where: leased, data: { dueAt: new Date(Date.now() + BUSY_MS) } });
      else await take(db());
    } catch (error) {
      if (!(error instanceof AppError)) logger.error({ err: error, trigger: trigger.id }, "A trigger failed");
      problem = error instanceof AppError ? error.message : "Something failed; the server's log has the details.";
      if (Date.now() - notedAt.getTime() > GIVE_UP_MS) await take(db());
    }
    if (problem !== trigger.problem)
      await db().trigger.updateMany({ where: { id: trigger.id }, data: { problem: storable(problem) } });
    await announce(db(), trigger.workspaceId);
  });
}

async function fire(firing: Firing, claim: (tx: Transaction) => Promise<boolean>): Promise<"done" | "busy"> {
  const { trigger, repositoryId, pullRequestId } = firing;
  const rule = triggerRuleSchema.parse(trigger.rule);
  const [caller, pipeline] = await Promise.all([
    callerOfActor(trigger.addedById),
    findPipeline(trigger.workspaceId, trigger.pipeline),
  ]);
  requirePermission(caller, "review");
  const pull = pullRequestId ? await refreshPull(pullRequestId) : null;
  const reviews = pull !== null && !hasStep(pipeline.graph, "coder");
  // The coder of another workspace or installation may have opened it, and the two would answer each other without end.
  // Anyone can give a branch this name, so it keeps no review away.
  if (!reviews && pull?.headRef.startsWith(CODER_BRANCH_PREFIX)) return "done";
  // Whatever the filters say of the new commit, a run on an older one is out of date.
  if (reviews) await cancelOlderHeads(trigger.pipeline, pull);
  if (pull && !(await isWanted(firing, rule, pull))) return "done";
  if (reviews && (await hasRunOn(trigger.pipeline, pull, rule))) return "done";

  const target = reviews ? { pullRequestId } : { pipeline: pipeline.name, repositoryId };
  if (
    (await db().pipelineRun.count({
      where: { ...target, workspaceId: trigger.workspaceId, status: { in: UNDER_WAY } },
    })) > 0
  )
    return "busy";

  await Promise.all([requireModel(caller.workspaceId), requireRightToWrite(caller, pipeline)]);
  const run = {
    pipeline,
    repositoryId,
    claim,
    pull: reviews ? pull : null,
    inputs: inputsFor(pipeline, rule.inputs),
    trigger: rule.event,
  };
  return (await startRun(caller, run))?.status === "already_running" ? "busy" : "done";
}

/** As it is now, which may not be as it was when the event was noted. */
async function isWanted({ repository }: Firing, rule: TriggerRule, pull: FreshPull): Promise<boolean> {
  if (
    !repository ||
    pull.state !== (rule.event === "merged" ? "merged" : "open") ||
    !admits(rule, formatRepoRef(repository), pull)
  )
    return false;
  const ownBranch = {
    repositoryId: repository.id,
    branch: pull.headRef,
    OR: [{ pullRequestId: null }, { pullRequestId: pull.id }],
  };
  if ((await db().pipelineRun.count({ where: ownBranch })) > 0) return false;
  if (rule.paths.length === 0) return true;
  const files = await (await gitHubFor(repository.workspaceId)).listPatches({ ...repository, number: pull.number });
  // GitHub lists only so many files, and one that it leaves out may match.
  return (
    files.length < (pull.size?.files ?? 0) ||
    touches(
      rule,
      files.map(({ path }) => path),
    )
  );
}

async function cancelOlderHeads(pipeline: string, { id: pullRequestId, headSha }: FreshPull): Promise<void> {
  const older = await db().pipelineRun.findMany({
    where: { pipeline, pullRequestId, headSha: { not: headSha }, status: { in: NOT_ENDED } },
  });
  for (const { runId } of older) {
    await db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      await stopRun(tx, runId, "cancelled", `A newer commit, ${headSha.slice(0, 7)}, replaced its own.`);
    });
  }
}

/** Several triggers often see one change. A label or a merge asks for a run even where that commit has had one. */
async function hasRunOn(
  pipeline: string,
  { id: pullRequestId, headSha }: FreshPull,
  { event }: TriggerRule,
): Promise<boolean> {
  const latest = await db().pipelineRun.findFirst({
    where: { pipeline, pullRequestId, dryRun: false },
    orderBy: { createdAt: "desc" },
  });
  if (latest?.headSha !== headSha) return false;
  // A run that stopped may have written already, and each tick would write that again.
  if (event === "cron") return true;
  if (latest.status === "failed" || latest.status === "cancelled") return false;
  if (event === "merged") return latest.trigger === event;
  return event !== "labelled" || latest.status !== "finished";
}
