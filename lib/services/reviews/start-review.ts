import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { loadPassStatus } from "@/lib/db/pass-status";
import { isBusy } from "@/lib/review/pass";
import { DEFAULT_PIPELINE, DEFAULT_REVIEW } from "@/lib/review/pipelines/built-ins";
import { refreshPull, type FreshPull } from "@/lib/services/pulls/refresh-pull";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { requireModel } from "@/lib/services/runs/require-model";
import { reviewOptionsSchema, type ReviewOptions } from "@/lib/services/runs/settings";
import { startPipeline } from "./start-pipeline";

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
  subject: ({ pullRequestId }) => ({ pullRequestId }),
});

/** Throws `not_found` unless the caller's workspace has the pull request. */
export async function runningReview({ workspaceId }: Caller, pullRequestId: string): Promise<StartedReview | null> {
  const known = await db().pullRequest.findFirst({
    where: { id: pullRequestId, repository: { workspaceId } },
    select: { space: { select: { activePass: { select: { id: true, runId: true, publishState: true } } } } },
  });
  if (!known) throw new AppError("not_found", "There is no such pull request in this workspace.");
  const pass = known.space?.activePass;
  return pass && isBusy(await loadPassStatus(db(), pass)) ? { status: "already_running", passId: pass.id } : null;
}

/** The pull request as GitHub has it now. `runningReview` has checked that it may be read. */
export async function reviewablePull({ workspaceId }: Caller, pullRequestId: string): Promise<FreshPull> {
  await requireModel(workspaceId);
  const pull = await refreshPull(pullRequestId);
  if (pull.state === "open") return pull;
  throw new AppError("conflict", `This pull request is ${pull.state}. Only an open one can be reviewed.`);
}

export async function startPass(caller: Caller, pull: FreshPull, options: ReviewOptions): Promise<StartedReview> {
  const pipeline = { ...DEFAULT_REVIEW, name: DEFAULT_PIPELINE, version: null };
  const { status, passId } = await startPipeline(caller, { pipeline, repositoryId: pull.repositoryId, pull, options });
  if (passId === null) throw new Error("A run on a pull request has a pass.");
  return { status, passId };
}
