import { z } from "zod";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { isCurrent, whileCurrent } from "@/lib/db/store/run-scope";
import { stopRun } from "@/lib/db/store/run-store";
import { REVIEW_WORKFLOW, runJobSchema, type RunJob } from "@/lib/services/reviews/review-workflow";
import { runPipeline } from "@/lib/worker/run-pipeline";
import { stoppableStep } from "./stoppable";
import { defineWorkflow } from "./workflow";

/** What the first release enqueued. Such a workflow may still be under way after an upgrade. */
const passJobSchema = z.object({ passId: z.string(), attempt: z.int() });

export const reviewWorkflow = defineWorkflow({
  name: REVIEW_WORKFLOW,
  async jobOf(input): Promise<RunJob> {
    const byPass = passJobSchema.safeParse(input).data;
    if (!byPass) return runJobSchema.parse(input);
    const pass = await db().pass.findUnique({ where: { id: byPass.passId }, select: { runId: true } });
    return { runId: pass?.runId ?? "", attempt: byPass.attempt };
  },
  run: (job) => runPipeline(job, { step: (name, work) => stoppableStep(name, () => isCurrent(db(), job), work) }),
  async fail(job, problem) {
    const run = await db().run.findUnique({ where: { id: job.runId }, select: { workspaceId: true } });
    if (!run) return;
    await whileCurrent({ ...run, ...job }, async (tx) => {
      await stopRun(tx, job.runId, "failed", problem);
      await announce(tx, run.workspaceId);
    });
  },
});
