import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { lockRun, UNDER_WAY } from "@/lib/db/store/run-scope";
import { finishIfDone, stopRun } from "@/lib/db/store/run-store";
import { graphSchema } from "@/lib/review/graph";
import { isStale } from "@/lib/review/pass";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { resumeRun } from "@/lib/services/passes/next-attempt";
import { requireModel } from "@/lib/services/passes/require-model";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { requirePermission } from "@/lib/services/run-use-case";
import { defineCommand, type Caller } from "@/lib/services/use-case";

const include = {
  run: {
    include: { pass: { select: { id: true, headSha: true, baseRef: true, activeIn: { select: { id: true } } } } },
  },
} satisfies Prisma.PipelineRunInclude;

export function noSuchRun(): AppError {
  return new AppError("not_found", "There is no such pipeline run in this workspace.");
}

async function findRun(
  tx: Transaction,
  { workspaceId }: Caller,
  runId: string,
): Promise<Prisma.PipelineRunGetPayload<{ include: typeof include }>> {
  const row = await tx.pipelineRun.findFirst({ where: { runId, workspaceId }, include });
  if (!row) throw noSuchRun();
  return row;
}

export const cancelRun = defineCommand({
  permission: "review",
  input: z.object({ runId: z.string() }),
  run: (caller, { runId }): Promise<null> =>
    db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      const { status, pipeline } = await findRun(tx, caller, runId);
      if (status === "cancelled") return null;
      if (status === "finished" || status === "failed") throw new AppError("conflict", "This run has already ended.");
      await stopRun(tx, runId, "cancelled", `Cancelled by ${caller.name}.`);
      await recordEvent(tx, caller, "pipeline.cancelled", runId, { name: pipeline });
      return null;
    }),
});

/** Goes on from the step that failed, with the version that it began with. What finished is not done again. */
export const retryRun = defineCommand({
  permission: "review",
  input: z.object({ runId: z.string() }),
  async run(caller, { runId }): Promise<null> {
    await requireModel(caller.workspaceId);
    await db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      const { status, pipeline, dryRun, run } = await findRun(tx, caller, runId);
      if (!dryRun && writesOf(graphSchema.parse(run.graph)).length > 0) requirePermission(caller, "publish");
      if (UNDER_WAY.includes(status)) return;
      if (status !== "failed" && status !== "cancelled")
        throw new AppError("conflict", "No step of this run has failed.");
      if (run.pass && !run.pass.activeIn)
        throw new AppError("conflict", "A newer review has replaced this run's own. Start a new run.");
      await resumeRun(tx, run, { redo: [] });
      await recordEvent(tx, caller, "pipeline.retried", runId, { name: pipeline });
    });
    return null;
  },
});

/** An approval is of one commit on one base, so it is refused once either is another. Nothing is ever merged. */
export const decideApproval = defineCommand({
  permission: "publish",
  input: z.object({
    runId: z.string(),
    node: z.string(),
    approved: z.boolean(),
    reason: z.string().trim().max(1_000).default(""),
  }),
  async run(caller, { runId, node, approved, reason }): Promise<null> {
    const {
      pullRequestId,
      headSha,
      run: { pass },
    } = await findRun(db(), caller, runId);
    const pull = pullRequestId ? await refreshPull(pullRequestId) : null;
    if (pass && pull && isStale(pass, pull)) {
      throw new AppError(
        "conflict",
        `This run is about ${pass.headSha.slice(0, 7)} on ${pass.baseRef}, and the pull request has moved on. Run the pipeline again.`,
      );
    }
    const output = approved ? "approved" : "rejected";
    const text = `${caller.name} ${output} ${headSha?.slice(0, 7)}.${reason && ` ${await redact(reason)}`}`;
    await db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      const { status, pipeline, run } = await findRun(tx, caller, runId);
      const isApproval = graphSchema.parse(run.graph).nodes.some(({ id, type }) => id === node && type === "approval");
      const data = { status: "finished", output, text, finishedAt: new Date() } as const;
      const waiting =
        status === "waiting" &&
        isApproval &&
        (await tx.stepRun.updateMany({ where: { runId, node, status: "running" }, data })).count > 0;
      if (!waiting) throw new AppError("conflict", "This run does not wait for that approval.");
      await resumeRun(tx, run, { redo: [] });
      await finishIfDone(tx, runId);
      await recordEvent(tx, caller, `pipeline.${output}`, run.pass?.id ?? runId, { name: pipeline, headSha, reason });
    });
    return null;
  },
});
