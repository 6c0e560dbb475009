import { DBOS } from "@dbos-inc/dbos-sdk";
import { RUN_KINDS } from "@/lib/services/run-kinds";
import { RUN_WORKFLOW } from "@/lib/services/runs/start";
import { failRun, runJobSchema, workOnRun } from "@/lib/services/runs/work";
import { defineWorkflow } from "./workflow";

/**
 * One attempt at a run of any kind, as a single durable step. DBOS matches results to steps by the order of their calls,
 * which steps that start as others end do not keep, so a run records its own progress.
 */
export const runWorkflow = defineWorkflow({
  name: RUN_WORKFLOW,
  input: runJobSchema,
  run: (job) => DBOS.runStep(() => workOnRun(RUN_KINDS, job), { name: "work", retriesAllowed: true, maxAttempts: 8 }),
  fail: (job, problem) => failRun(RUN_KINDS, job, problem),
});
