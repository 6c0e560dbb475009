import { randomUUID } from "node:crypto";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { databaseUrl } from "@/lib/db/url";
import { repeat, type BackgroundJob } from "./background-job";
import { registerQueues } from "./queues";
import { holdLifeLock, takeOverFromDeadWorkers } from "./takeover";

/** DBOS strands a run when this changes. Put a change to a workflow's steps behind `DBOS.patch` instead. */
const APPLICATION_VERSION = "1";

export interface Worker {
  /** Resolves if others come to count this worker as dead. It must then exit, or its workflows would run twice. */
  lost: Promise<void>;
  /** Leaves unfinished workflows to the next worker. */
  stop(): Promise<void>;
}

/** Runs the workflows that have been registered by now. */
export async function startWorker(jobs: BackgroundJob[] = []): Promise<Worker> {
  const executorID = randomUUID();
  const stopping = new AbortController();
  const life = await holdLifeLock(databaseUrl(), executorID);
  const lost = new Promise<void>((resolve) => life.once("end", () => stopping.signal.aborted || resolve()));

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

  const takeover = { name: "takeover", everyMs: 1000, run: () => takeOverFromDeadWorkers(life, executorID) };
  for (const job of [takeover, ...jobs]) void repeat(job, stopping.signal);

  return {
    lost,
    async stop() {
      stopping.abort();
      await DBOS.shutdown();
      await life.end();
    },
  };
}
