import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { db } from "@/lib/db/client";
import { isCurrent } from "@/lib/db/store/run-scope";
import type { RunEnd } from "@/lib/engine/run-graph";
import { REVIEW_WORKFLOW, runJobSchema, type RunJob } from "@/lib/services/passes/review-workflow";
import { runPipeline } from "./run-pipeline";
import { untilStopped } from "./until-stopped";

/** What the first release enqueued. Such a workflow may still be under way after an upgrade. */
const passJobSchema = z.object({ passId: z.string(), attempt: z.int() });

export async function jobOf(input: unknown): Promise<RunJob> {
  const byPass = passJobSchema.safeParse(input).data;
  if (!byPass) return runJobSchema.parse(input);
  const pass = await db().pass.findUnique({ where: { id: byPass.passId }, select: { runId: true } });
  return { runId: pass?.runId ?? "", attempt: byPass.attempt };
}

export function registerReviewWorkflow(): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<RunEnd> => {
      const job = await jobOf(input);
      return runPipeline(job, {
        // A step throws only when the database is away, or it could not even record its own failure.
        step: (name, work) =>
          DBOS.runStep(() => untilStopped(() => isCurrent(db(), job), work), {
            name,
            retriesAllowed: true,
            maxAttempts: 8,
          }),
      });
    },
    { name: REVIEW_WORKFLOW },
  );
}
