import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { databaseUrl } from "@/lib/db/url";
import { repeat, type BackgroundJob } from "./background-job";
import { beginLife } from "./life";
import { registerQueues } from "./queues";
import { takeOverFromDeadWorkers } from "./takeover";

/** DBOS strands a run when this changes. Put a change to a workflow's steps behind `DBOS.patch` instead. */
const APPLICATION_VERSION = "1";

export interface Worker {
  /** Leaves unfinished workflows to the next worker. */
  stop(): Promise<void>;
}

/** Runs the workflows that have been registered by now. It exits the process if others come to count it as dead. */
export async function startWorker(jobs: BackgroundJob[] = []): Promise<Worker> {
  const executorID = randomUUID();
  const stopping = new AbortController();
  // Every job listens while it rests, and Node warns of a leak past ten.
  setMaxListeners(0, stopping.signal);
  const life = await beginLife(executorID);
  const takeOver = (): Promise<void> => life.renew((connection) => takeOverFromDeadWorkers(connection, executorID));
  void repeat({ name: "takeover", everyMs: 1000, run: takeOver }, stopping.signal);

  DBOS.setConfig({
    name: "control-center",
    systemDatabaseUrl: databaseUrl(),
    executorID,
    applicationVersion: APPLICATION_VERSION,
    enablePatching: true,
    logLevel: "warn",
  });
  await DBOS.launch();
  await registerQueues();

  for (const job of jobs) void repeat(job, stopping.signal);

  return {
    async stop() {
      stopping.abort();
      await DBOS.shutdown();
      await life.end();
    },
  };
}
