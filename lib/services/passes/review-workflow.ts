import { z } from "zod";
import type { Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";

export const REVIEW_WORKFLOW = "pr_review";

export const reviewJobSchema = z.object({ passId: z.string(), attempt: z.int() });
export type ReviewJob = z.infer<typeof reviewJobSchema>;

export function enqueueReview(tx: Transaction, job: ReviewJob): Promise<void> {
  return enqueueWorkflow(tx, {
    name: REVIEW_WORKFLOW,
    id: `review-${job.passId}-${job.attempt}`,
    queue: "reviews",
    input: job,
  });
}
