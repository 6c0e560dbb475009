import { DBOS } from "@dbos-inc/dbos-sdk";
import { db } from "@/lib/db/client";
import { isCurrent } from "@/lib/db/store/run-scope";
import type { RunEnd } from "@/lib/engine/run-graph";
import { REVIEW_WORKFLOW, reviewJobSchema, type ReviewJob } from "@/lib/services/passes/review-workflow";
import { runPass } from "./run-pass";

const CANCEL_CHECK_MS = 500;

/** Aborts the work once a person has cancelled or retried the pass. */
async function untilStopped<Result>(job: ReviewJob, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopped = new AbortController();
  const check = setInterval(() => {
    // A check that fails is made again; the work's own writes report a database that stays away.
    void isCurrent(db(), job).then(
      (current) => current || stopped.abort(),
      () => undefined,
    );
  }, CANCEL_CHECK_MS);
  try {
    return await work(stopped.signal);
  } finally {
    clearInterval(check);
  }
}

export function registerReviewWorkflow(): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<RunEnd> => {
      const job = reviewJobSchema.parse(input);
      return runPass(job, {
        // A step throws only when it could not even record its own failure.
        step: (name, work) =>
          DBOS.runStep(() => untilStopped(job, work), { name, retriesAllowed: true, maxAttempts: 8 }),
      });
    },
    { name: REVIEW_WORKFLOW },
  );
}
