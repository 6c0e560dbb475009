import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { lockRun, UNDER_WAY } from "@/lib/db/store/run-scope";
import { stopRun } from "@/lib/db/store/run-store";
import { graphSchema } from "@/lib/review/graph";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { recordEvent } from "@/lib/services/events";
import { resumeRun } from "@/lib/services/reviews/next-attempt";
import { requireModel } from "@/lib/services/reviews/require-model";
import { requirePermission } from "@/lib/services/run-use-case";
import { defineCommand } from "@/lib/services/use-case";
import { findRun } from "./find-run";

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
