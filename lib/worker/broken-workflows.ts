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
