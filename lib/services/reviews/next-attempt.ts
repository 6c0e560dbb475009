import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import { Prisma, type Run } from "@/lib/db/generated/client";
import { graphSchema, REVIEW_STEPS, type StepType } from "@/lib/review/graph";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import type { LockedPass } from "./lock-pass";
import { enqueueRun } from "./review-workflow";
import { allowanceOf } from "./workspace-settings";

export interface Attempt extends Partial<Pick<RunSettings, "onlyReviewer" | "dispatches">> {
  concurrency?: number;
  /** The steps that run again although they finished. */
  redo?: StepType[];
}

const FROM_THE_REVIEWERS_ON: StepType[] = [...REVIEW_STEPS.filter((type) => type !== "checks"), "finalize"];

export function requireCurrentAndOpen({ id, space }: LockedPass): void {
  const { state } = space.pullRequest;
  if (space.activePassId !== id) throw new AppError("conflict", "A newer review has replaced this one.");
  if (state !== "open")
    throw new AppError("conflict", `This pull request is ${state}. Only an open one can be reviewed.`);
}

/** Runs the pass again. What was read and found stays. */
export async function startNextAttempt(tx: Transaction, pass: LockedPass, attempt: Attempt): Promise<void> {
  await requireNoStoppedWrite(tx, pass.run);
  await resumeRun(tx, pass.run, { redo: FROM_THE_REVIEWERS_ON, ...attempt });
}

/** Whoever asks for more of a review has not been told of a write, and may lack the right to make one. */
async function requireNoStoppedWrite(tx: Transaction, { id: runId, graph }: Run): Promise<void> {
  const stopped = await tx.pipelineRun.findFirst({
    where: { runId, dryRun: false, status: { in: ["failed", "cancelled"] } },
  });
  if (!stopped) return;
  const finished = await tx.stepRun.findMany({ where: { runId, status: "finished" }, select: { node: true } });
  const nodes = graphSchema.parse(graph).nodes.filter(({ id }) => !finished.some(({ node }) => node === id));
  const writes = writesOf({ nodes });
  if (writes.length === 0) return;
  throw new AppError(
    "conflict",
    `This review is part of a stopped run of ${stopped.pipeline}, which then ${writes.join(" and ")}. Retry that run under Pipelines, or start a new review.`,
  );
}

/** Starts a new workflow, on today's budget, for the steps that have not finished and those of `redo`. */
export async function resumeRun(
  tx: Transaction,
  { id: runId, workspaceId, settings: stored }: Run,
  { onlyReviewer = null, dispatches = [], concurrency = Infinity, redo = [] }: Attempt,
): Promise<void> {
  const { limits, ...allowance } = allowanceOf(await tx.workspace.findUniqueOrThrow({ where: { id: workspaceId } }));
  const settings: RunSettings = {
    ...runSettingsSchema.parse(stored),
    ...allowance,
    limits: { ...limits, concurrency: Math.min(concurrency, limits.concurrency) },
    onlyReviewer,
    dispatches,
  };
  const { graph, attempt } = await tx.run.update({
    where: { id: runId },
    data: { attempt: { increment: 1 }, settings },
  });
  const { nodes } = graphSchema.parse(graph);
  const kept = nodes.filter(({ type }) => !redo.includes(type)).map(({ id }) => id);
  await tx.stepRun.deleteMany({ where: { runId, NOT: { status: "finished", node: { in: kept } } } });
  await tx.pipelineRun.updateMany({ where: { runId }, data: { status: "queued", problem: null, finishedAt: null } });

  const finalizing = nodes.filter(({ type }) => type === "finalize").map(({ id }) => id);
  if ((await tx.stepRun.count({ where: { runId, node: { in: finalizing } } })) === 0) {
    const data = {
      status: "requested",
      problem: null,
      verdict: Prisma.DbNull,
      finalizedAt: null,
      reportedAt: null,
      seenAt: null,
    } as const;
    await tx.pass.updateMany({ where: { runId }, data });
  }
  await enqueueRun(tx, workspaceId, { runId, attempt });
}
