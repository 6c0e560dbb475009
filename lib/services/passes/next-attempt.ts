import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { graphSchema, type StepType } from "@/lib/review/graph";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import type { LockedPass } from "./lock-pass";
import { enqueueReview } from "./review-workflow";
import { allowanceOf } from "./workspace-settings";

export interface Attempt extends Partial<Pick<RunSettings, "onlyReviewer" | "dispatches">> {
  concurrency?: number;
  /** The steps that run again although they finished. */
  redo?: StepType[];
}

const FROM_THE_REVIEWERS_ON: StepType[] = ["fan_out", "recheck", "cross_check", "consolidate", "finalize"];

export function requireCurrentAndOpen({ id, space }: LockedPass): void {
  const { state } = space.pullRequest;
  if (space.activePassId !== id) throw new AppError("conflict", "A newer review has replaced this one.");
  if (state !== "open")
    throw new AppError("conflict", `This pull request is ${state}. Only an open one can be reviewed.`);
}

/** Runs the pass again, on today's budget. What was read and found stays. */
export async function startNextAttempt(
  tx: Transaction,
  pass: LockedPass,
  { onlyReviewer = null, dispatches = [], concurrency = Infinity, redo = FROM_THE_REVIEWERS_ON }: Attempt,
): Promise<void> {
  const { limits, ...allowance } = allowanceOf(
    await tx.workspace.findUniqueOrThrow({ where: { id: pass.run.workspaceId } }),
  );
  const settings: RunSettings = {
    ...runSettingsSchema.parse(pass.run.settings),
    ...allowance,
    limits: { ...limits, concurrency: Math.min(concurrency, limits.concurrency) },
    onlyReviewer,
    dispatches,
  };
  const run = await tx.run.update({ where: { id: pass.runId }, data: { attempt: { increment: 1 }, settings } });
  const kept = graphSchema.parse(run.graph).nodes.filter(({ type }) => !redo.includes(type));
  await tx.stepRun.deleteMany({
    where: { runId: run.id, NOT: { status: "finished", node: { in: kept.map(({ id }) => id) } } },
  });
  await tx.pass.updateMany({
    where: { id: pass.id },
    data: {
      status: "requested",
      problem: null,
      verdict: Prisma.DbNull,
      finalizedAt: null,
      reportedAt: null,
      seenAt: null,
    },
  });
  await enqueueReview(tx, { passId: pass.id, attempt: run.attempt });
}
