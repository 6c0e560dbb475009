import type { Transaction } from "./client";

/** Those whose work runs agents. Workspaces take turns on them. */
export type WorkspaceQueue = "reviews" | "questions" | "replays";

type Place =
  { queue: WorkspaceQueue; workspaceId: string } | { queue: "outbound" | "events" | "notes"; workspaceId?: undefined };
export type QueueName = Place["queue"];

export type WorkflowRequest = Place & {
  /** The name under which the worker registered the workflow. */
  name: string;
  /** Enqueueing an id a second time does nothing, for as long as the first workflow is kept. */
  id: string;
  /** The workflow's one argument: plain JSON, stored in clear. */
  input: unknown;
};

/** The workflow starts if, and only if, the transaction commits. */
export async function enqueueWorkflow(tx: Transaction, request: WorkflowRequest): Promise<void> {
  await tx.$executeRaw`
    SELECT dbos.enqueue_workflow(
      workflow_name => ${request.name},
      workflow_id => ${request.id},
      queue_name => ${request.queue},
      queue_partition_key => ${request.workspaceId ?? null},
      positional_args => ARRAY[${JSON.stringify(request.input)}::json]
    )`;
}
