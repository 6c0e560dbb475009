import type { DBOSClient } from "@dbos-inc/dbos-sdk";
import { logger } from "@/lib/config/logger";
import { describeBlame } from "./blame";
import { WORKFLOWS } from "./workflows";

const ERRORS = "The worker gave up after repeated errors, which its log names. Try again.";
const DEATHS = "The worker stopped again and again while this work was under way. Its log may say why. Try again.";

/** DBOS gives up on a workflow that threw, or whose workers keep dying. Its work would look busy for ever. */
export async function failBrokenWorkflows(dbos: Pick<DBOSClient, "listWorkflows" | "deleteWorkflow">): Promise<void> {
  const broken = await dbos.listWorkflows({ status: ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"], limit: 100 });
  for (const { workflowID: workflow, workflowName, input, status, error, attributes } of broken) {
    try {
      const problem = status === "ERROR" ? ERRORS : (describeBlame(attributes) ?? DEATHS);
      await WORKFLOWS.find(({ name }) => name === workflowName)?.fail(input?.[0], problem);
      await dbos.deleteWorkflow(workflow);
      logger.error({ err: error ?? status, workflow }, "A workflow broke, and its work is shown as failed");
    } catch (err) {
      logger.error({ err, workflow }, "A broken workflow could not be ended");
    }
  }
}

/** Long enough to look into a fault. What a workflow did is in our own tables. */
const KEEP_MS = 24 * 3_600_000;
const REMOVED_AT_ONCE = 1_000;

export async function removeFinishedWorkflows(
  dbos: Pick<DBOSClient, "listWorkflows" | "deleteWorkflows">,
  signal: AbortSignal,
): Promise<void> {
  const completedBefore = new Date(Date.now() - KEEP_MS).toISOString();
  while (!signal.aborted) {
    const old = await dbos.listWorkflows({
      status: "SUCCESS",
      completedBefore,
      limit: REMOVED_AT_ONCE,
      loadInput: false,
      loadOutput: false,
    });
    if (old.length === 0) return;
    await dbos.deleteWorkflows(old.map(({ workflowID }) => workflowID));
  }
}
