import { z } from "zod";
import type { Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";

/** It runs every pipeline. Stored workflows are resumed by this name, so it stays. */
export const REVIEW_WORKFLOW = "pr_review";

export const runJobSchema = z.object({ runId: z.string(), attempt: z.int() });
export type RunJob = z.infer<typeof runJobSchema>;

export function enqueueRun(tx: Transaction, workspaceId: string, job: RunJob): Promise<void> {
  return enqueueWorkflow(tx, {
    name: REVIEW_WORKFLOW,
    id: `run-${job.runId}-${job.attempt}`,
    queue: "reviews",
    workspaceId,
    input: job,
  });
}
