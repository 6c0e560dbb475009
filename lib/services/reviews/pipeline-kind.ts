import { AppError } from "@/lib/app-error";
import { limitsFromEnvironment } from "@/lib/config/limits";
import type { Transaction } from "@/lib/db/client";
import { Prisma, type Run } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { graphSchema, REVIEW_STEPS, type StepType } from "@/lib/review/graph";
import { hasVerdict, isBusy } from "@/lib/review/pass";
import { retriedWith, writesOwed } from "@/lib/review/pipelines/step-kinds";
import { blocked } from "@/lib/review/replay/result";
import type { RunSettings } from "@/lib/review/run-settings";
import { isStopped, NOT_ENDED } from "@/lib/review/run-status";
import { requirePermission } from "@/lib/services/run-use-case";
import type { RunKind } from "@/lib/services/runs/kind";
import { startNextAttempt } from "@/lib/services/runs/start";
import type { Caller } from "@/lib/services/use-case";
import { loadLockedPass, type LockedPass } from "./lock-pass";

const FROM_THE_REVIEWERS_ON: StepType[] = [...REVIEW_STEPS.filter((type) => type !== "checks"), "finalize"];

/** A run of a pipeline, which every review is. A retry keeps the version that it began with, and what was read and found. */
export const pipelineKind: RunKind = {
  name: "pipeline",
  queue: "reviews",
  permission: "review",

  async event(tx, { id: runId, pipeline }, act) {
    const pass = await tx.pass.findUnique({ where: { runId }, select: { id: true, publishState: true } });
    return pass && !pass.publishState
      ? { type: `pass.${act}`, subjectId: pass.id }
      : { type: `pipeline.${act}`, subjectId: runId, data: { name: pipeline, passId: pass?.id } };
  },

  /** Without a part, it goes on from where it stopped. A part is `reviewers`, one reviewer, or `step:` and a step's id. */
  async beforeRetry(tx, run, { caller, part }) {
    const pass = await loadLockedPass(tx, { runId: run.id });
    if (part === undefined) return resumeStopped(tx, caller, run, pass);
    if (!pass || !hasVerdict(pass.status))
      throw new AppError("conflict", "This review did not finish. Retry it first.");
    if (isBusy(pass.status)) throw new AppError("conflict", "This review is being published. Retry when that is done.");
    requireCurrentAndOpen(pass);
    await requireNoStoppedWrite(tx, run);
    return reopenSteps(tx, run, await whatIsOwed(tx, pass, part));
  },

  async onStop(tx, runId, problem) {
    const finishedAt = new Date();
    await tx.stepRun.updateMany({
      where: { runId, status: "running" },
      data: { status: "failed", note: problem, finishedAt },
    });
    await tx.run.updateMany({
      where: { parentId: runId, status: { in: NOT_ENDED } },
      data: { status: "cancelled", problem, finishedAt },
    });
    await tx.replay.updateMany({
      where: { run: { OR: [{ id: runId }, { parentId: runId }] }, result: { equals: Prisma.DbNull } },
      data: { result: blocked(problem) },
    });
  },
};

export interface Redo extends Partial<Pick<RunSettings, "onlyReviewer" | "dispatches">> {
  concurrency?: number;
  /** The steps that run again although they finished. */
  steps?: StepType[];
}

export function requireCurrentAndOpen({ id, space }: LockedPass): void {
  const { state } = space.pullRequest;
  if (space.activePassId !== id) throw new AppError("conflict", "A newer review has replaced this one.");
  if (state !== "open")
    throw new AppError("conflict", `This pull request is ${state}. Only an open one can be reviewed.`);
}

/** Has a pass that has its verdict do more. */
export async function extendReview(tx: Transaction, { run }: LockedPass, redo: Redo): Promise<void> {
  await requireNoStoppedWrite(tx, run);
  await continueRun(tx, run, { steps: FROM_THE_REVIEWERS_ON, ...redo });
}

/** Starts an attempt at the steps that have not finished, and at those of `redo`. */
export async function continueRun(tx: Transaction, run: Run, redo: Redo = {}): Promise<void> {
  await startNextAttempt(tx, pipelineKind, run, await reopenSteps(tx, run, redo));
}

async function resumeStopped(
  tx: Transaction,
  caller: Caller,
  run: Run,
  pass: LockedPass | null,
): Promise<Partial<RunSettings>> {
  if ((await loadWritesOwed(tx, run)).length > 0) requirePermission(caller, "publish");
  if (!isStopped(run.status)) throw new AppError("conflict", "No step of this run has failed.");
  if (pass && pass.space.activePassId !== pass.id)
    throw new AppError("conflict", "A newer review has replaced this run's own. Start a new run.");
  // A run that a merge started is about the merged pull request.
  if (pass && !hasVerdict(pass.status) && run.trigger !== "merged") requireCurrentAndOpen(pass);
  return reopenSteps(tx, run, {});
}

async function whatIsOwed(tx: Transaction, { id, run }: LockedPass, part: string): Promise<Redo> {
  const node = graphSchema.parse(run.graph).nodes.find(({ id }) => `step:${id}` === part);
  if (node) {
    const step = await tx.stepRun.findUnique({ where: { runId_node: { runId: run.id, node: node.id } } });
    const steps = step ? retriedWith(node, step) : [];
    if (steps.length > 0) return { steps };
    throw new AppError("conflict", `The step "${node.title}" has left nothing undone.`);
  }
  const reviewers = (await loadAssessment(tx, id))?.coverage.reviewers ?? [];
  const owing = reviewers.find(({ role, owed }) => owed.length > 0 && (part === "reviewers" || part === role));
  if (owing) return { steps: FROM_THE_REVIEWERS_ON, onlyReviewer: part === "reviewers" ? null : owing.role };
  throw new AppError("conflict", `There is nothing left for ${part === "reviewers" ? "the reviewers" : part} to read.`);
}

async function loadWritesOwed(tx: Transaction, { id: runId, graph, dryRun }: Run): Promise<string[]> {
  return dryRun ? [] : writesOwed(graphSchema.parse(graph), await tx.stepRun.findMany({ where: { runId } }));
}

/** Whoever asks for more of a review has not been told of a write, and may lack the right to make one. */
async function requireNoStoppedWrite(tx: Transaction, run: Run): Promise<void> {
  const writes = isStopped(run.status) ? await loadWritesOwed(tx, run) : [];
  if (writes.length === 0) return;
  throw new AppError(
    "conflict",
    `This review is part of a stopped run of ${run.pipeline}, which then ${writes.join(" and ")}. Retry that run under Pipelines, or start a new review.`,
  );
}

/** Forgets the steps that are to run, and the verdict if that is among them. Gives the settings of their attempt. */
async function reopenSteps(
  tx: Transaction,
  { id: runId, graph }: Run,
  { onlyReviewer = null, dispatches = [], concurrency = Infinity, steps = [] }: Redo,
): Promise<Partial<RunSettings>> {
  const kept = graphSchema.parse(graph).nodes.flatMap(({ id, type }) => (steps.includes(type) ? [] : id));
  await tx.stepRun.deleteMany({ where: { runId, NOT: { status: "finished", node: { in: kept } } } });
  await tx.pass.updateMany({
    where: steps.includes("finalize") ? { runId } : { runId, publishState: null },
    data: {
      publishState: null,
      publishProblem: null,
      verdict: Prisma.DbNull,
      finalizedAt: null,
      reportedAt: null,
      seenBy: [],
    },
  });
  const limits = limitsFromEnvironment();
  return { onlyReviewer, dispatches, limits: { ...limits, concurrency: Math.min(concurrency, limits.concurrency) } };
}
