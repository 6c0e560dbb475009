import { isDeepStrictEqual } from "node:util";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { lockRun } from "@/lib/db/store/run-scope";
import { formatRepoRef } from "@/lib/github/references";
import { CODER_BRANCH_PREFIX } from "@/lib/outbound/propose-change";
import { hasStep } from "@/lib/review/graph";
import { inputsFor } from "@/lib/review/pipelines/definition";
import { admits, touches, triggerRuleSchema, type TriggerRule } from "@/lib/review/pipelines/trigger";
import { NOT_ENDED, UNDER_WAY } from "@/lib/review/run-status";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { callerOfActor } from "@/lib/services/members/caller-of-actor";
import { isOwnCommit } from "@/lib/services/publishing/patch-notes";
import { pipelineKind } from "@/lib/services/reviews/pipeline-kind";
import { startPipeline } from "@/lib/services/reviews/start-pipeline";
import { stopRun } from "@/lib/services/runs/end";
import { requireModel } from "@/lib/services/runs/require-model";
import { findPipeline } from "./find-pipeline";
import { requireRightToWrite } from "./require-right-to-write";
import { refreshPull, type FreshPull } from "@/lib/services/pulls/refresh-pull";
import { requirePermission } from "@/lib/services/run-use-case";
import { shortSha } from "@/lib/util/format";

export type Firing = Prisma.FiringGetPayload<{ include: { trigger: true; repository: true } }>;

/**
 * Starts the run that a firing calls for, if it still does. `busy` means that another run is in its way.
 *
 * @param take removes the firing, in the transaction that starts the run; false if it is gone
 */
export async function fire(firing: Firing, take: (tx: Transaction) => Promise<boolean>): Promise<"done" | "busy"> {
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
  // A coder that answered the commit of a fix would make more to review, and more to fix.
  if (!reviews && pull && rule.event === "pushed" && (await isOwnCommit(pull.id, pull.headSha))) return "done";
  // Whatever the filters say of the new commit, a run on an older one is out of date.
  if (reviews) await cancelOlderHeads(trigger.pipeline, pull);
  if (pull && !(await isWanted(firing, rule, pull))) return "done";
  if (reviews && (await hasRunOn(trigger.pipeline, pull, rule))) return "done";
  // `startPipeline` waits only for a pass. A person may cut short the steps that follow its verdict, but a trigger may not.
  if (reviews && (await db().run.count({ where: { pullRequestId, status: { in: UNDER_WAY } } })) > 0) return "busy";

  await Promise.all([requireModel(caller.workspaceId), requireRightToWrite(caller, pipeline)]);
  const started = await startPipeline(caller, {
    pipeline,
    repositoryId,
    pull: reviews ? pull : null,
    alone: !reviews,
    inputs: inputsFor(pipeline, rule.inputs),
    trigger: rule.event,
    async claim(tx) {
      const taken = await take(tx);
      if (taken && !reviews) await dropTwins(tx, firing, rule);
      return taken;
    },
  });
  return started?.status === "already_running" ? "busy" : "done";
}

/** A coder's run records no commit that `hasRunOn` could go by, so it takes along the firings that ask for the same. */
async function dropTwins(tx: Transaction, firing: Firing, { inputs }: TriggerRule): Promise<void> {
  const { repositoryId, pullRequestId, notedAt } = firing;
  const { workspaceId, pipeline } = firing.trigger;
  const ofSameChange = await tx.firing.findMany({
    where: { repositoryId, pullRequestId, notedAt, trigger: { workspaceId, pipeline } },
    include: { trigger: true },
  });
  const twins = ofSameChange.filter(({ trigger }) =>
    isDeepStrictEqual(triggerRuleSchema.parse(trigger.rule).inputs, inputs),
  );
  await tx.firing.deleteMany({ where: { id: { in: twins.map(({ id }) => id) }, notedAt } });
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
  if ((await db().run.count({ where: ownBranch })) > 0) return false;
  if (rule.paths.length === 0) return true;
  const files = await (await gitHubFor(repository.workspaceId)).listPatches({ ...repository, number: pull.number });
  // GitHub lists only so many files, or none of a huge diff, and one that it leaves out may match.
  if (!files) return true;
  const paths = files.map(({ path }) => path);
  return paths.length < (pull.size?.files ?? 0) || touches(rule, paths);
}

async function cancelOlderHeads(pipeline: string, { id: pullRequestId, headSha }: FreshPull): Promise<void> {
  const older = await db().run.findMany({
    where: { pipeline, pullRequestId, headSha: { not: headSha }, status: { in: NOT_ENDED } },
  });
  for (const { id: runId } of older) {
    await db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      await stopRun(tx, pipelineKind, runId, "cancelled", `A newer commit, ${shortSha(headSha)}, replaced its own.`);
    });
  }
}

/** Several triggers often see one change. A label or a merge asks for a run even where that commit has had one. */
async function hasRunOn(
  pipeline: string,
  { id: pullRequestId, headSha }: FreshPull,
  { event }: TriggerRule,
): Promise<boolean> {
  const latest = await db().run.findFirst({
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
