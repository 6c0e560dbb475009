import { DBOS } from "@dbos-inc/dbos-sdk";
import { env } from "@/lib/config/env";
import type { QueueName } from "@/lib/db/enqueue-workflow";

type QueueSettings = Parameters<typeof DBOS.registerQueue>[1];

/**
 * A publication keeps its slot while it sleeps on a rate limit or looks for a lost write, so there are many. Polls are
 * most of an idle worker's load, so they are frequent only where a person who has just pressed a button is watching.
 */
function queues(): Record<QueueName, QueueSettings> {
  // A partition is a workspace. DBOS holds the limit across workers, and gives a free slot to any that waits.
  const partitionConcurrency = env("CONTROL_CENTER_WORKSPACE_REVIEWS");
  const workerConcurrency = env("CONTROL_CENTER_WORKER_REVIEWS");
  return {
    reviews: { workerConcurrency, partitionConcurrency, minPollingIntervalMs: 100 },
    replays: { workerConcurrency: 4, partitionConcurrency, minPollingIntervalMs: 1_000 },
    questions: { workerConcurrency: 8, partitionConcurrency, minPollingIntervalMs: 300 },
    outbound: { workerConcurrency: 100, minPollingIntervalMs: 300 },
    events: { workerConcurrency: 32, minPollingIntervalMs: 1_000 },
    notes: { workerConcurrency: 100, minPollingIntervalMs: 1_000 },
  };
}

export async function registerQueues(): Promise<void> {
  for (const [queue, settings] of Object.entries(queues())) {
    await DBOS.registerQueue(queue, { ...settings, onConflict: "always_update" });
  }
}
