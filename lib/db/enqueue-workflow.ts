import type { Transaction } from "./client";

export type QueueName = "reviews" | "questions" | "replays" | "outbound" | "events" | "notes";

export interface WorkflowRequest {
  /** The name under which the worker registered the workflow. */
  name: string;
  /** Enqueueing an id a second time does nothing. */
  id: string;
  queue: QueueName;
  /** The workflow's one argument: plain JSON, stored in clear. */
  input: unknown;
}

/** The workflow starts if, and only if, the transaction commits. */
export async function enqueueWorkflow(tx: Transaction, { name, id, queue, input }: WorkflowRequest): Promise<void> {
  await tx.$executeRaw`
    SELECT dbos.enqueue_workflow(
      workflow_name => ${name},
      workflow_id => ${id},
      queue_name => ${queue},
      positional_args => ARRAY[${JSON.stringify(input)}::json]
    )`;
}
