import { DBOS } from "@dbos-inc/dbos-sdk";
import { db } from "@/lib/db/client";
import { isCurrent } from "@/lib/db/store/run-scope";
import type { RunEnd } from "@/lib/engine/run-graph";
import { REVIEW_WORKFLOW, reviewJobSchema } from "@/lib/services/passes/review-workflow";
import { runPass } from "./run-pass";
import { untilStopped } from "./until-stopped";

export function registerReviewWorkflow(): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<RunEnd> => {
      const job = reviewJobSchema.parse(input);
      return runPass(job, {
        // A step throws only when it could not even record its own failure.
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
