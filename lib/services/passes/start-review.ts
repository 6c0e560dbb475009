import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { freezeLedger, lockSpace } from "@/lib/db/pass-facts";
import { PR_REREVIEW, PR_REVIEW } from "@/lib/review/graph";
import { isBusy } from "@/lib/review/pass";
import { recordEvent } from "@/lib/services/events";
import { refreshPull, type FreshPull } from "@/lib/services/pulls/refresh-pull";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { requireModel } from "./require-model";
import { enqueueReview } from "./review-workflow";
import { reviewOptionsSchema, runSettingsFor, type ReviewOptions } from "./workspace-settings";

export interface StartedReview {
  status: "started" | "already_running";
  passId: string;
}

export const startReview = defineCommand({
  permission: "review",
  input: reviewOptionsSchema.extend({ pullRequestId: z.string() }),
  run: async (caller, { pullRequestId, ...options }): Promise<StartedReview> =>
    (await runningReview(caller, pullRequestId)) ??
    startPass(caller, await reviewablePull(caller, pullRequestId), options),
});

/** Throws `not_found` unless the caller's workspace has the pull request. */
export async function runningReview({ workspaceId }: Caller, pullRequestId: string): Promise<StartedReview | null> {
  const known = await db().pullRequest.findFirst({
    where: { id: pullRequestId, repository: { workspaceId } },
    select: { space: { select: { activePass: { select: { id: true, status: true } } } } },
  });
  if (!known) throw new AppError("not_found", "There is no such pull request in this workspace.");
  const pass = known.space?.activePass;
  return pass && isBusy(pass.status) ? { status: "already_running", passId: pass.id } : null;
}

/** The pull request as GitHub has it now. `runningReview` has checked that it may be read. */
export async function reviewablePull({ workspaceId }: Caller, pullRequestId: string): Promise<FreshPull> {
  await requireModel(workspaceId);
  const pull = await refreshPull(pullRequestId);
  if (pull.state === "open") return pull;
  throw new AppError("conflict", `This pull request is ${pull.state}. Only an open one can be reviewed.`);
}

export async function startPass(caller: Caller, pull: FreshPull, options: ReviewOptions): Promise<StartedReview> {
  const { workspaceId } = caller;
  const pullRequestId = pull.id;
  const settings = await runSettingsFor(workspaceId, pull, options);

  return db().$transaction(async (tx): Promise<StartedReview> => {
    await tx.space.createMany({ data: { pullRequestId }, skipDuplicates: true });
    const { id: spaceId } = await tx.space.findUniqueOrThrow({ where: { pullRequestId } });
    await lockSpace(tx, spaceId);
    const previous = await tx.pass.findFirst({
      where: { spaceId },
      orderBy: { number: "desc" },
      select: { id: true, number: true, status: true },
    });
    if (previous && isBusy(previous.status)) return { status: "already_running", passId: previous.id };

    if (previous) await freezeLedger(tx, previous.id);
    const run = await tx.run.create({ data: { workspaceId, graph: previous ? PR_REREVIEW : PR_REVIEW, settings } });
    const pass = await tx.pass.create({
      data: {
        spaceId,
        runId: run.id,
        number: (previous?.number ?? 0) + 1,
        requestedById: caller.actorId,
        level: settings.level,
        headSha: pull.headSha,
        baseRef: pull.baseRef,
      },
    });
    await tx.space.update({ where: { id: spaceId }, data: { activePassId: pass.id } });
    await enqueueReview(tx, { passId: pass.id, attempt: run.attempt });
    await recordEvent(tx, caller, "pass.started", pass.id, { level: settings.level, headSha: pull.headSha });
    return { status: "started", passId: pass.id };
  });
}
