// A worker with one workflow, which reports each step that it begins. With the argument "hang", the second never ends.
// With "freeze URL", it freezes the process in a transaction, just before a request to a model at that URL.
// With "supervised", a second step named "deadly" first spins and then crashes, and any other waits for its end.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { setImmediate, setTimeout } from "node:timers/promises";
import { db } from "@/lib/db/client";
import { fetchWhole } from "@/lib/network/http-fetch";
import { startHeartbeat } from "@/lib/worker/heartbeat";
import { startWorker } from "@/lib/worker/start-worker";
import { traceWorkflows } from "@/lib/worker/trace-workflows";

const [mode = "", url = ""] = process.argv.slice(2);
const SECOND_STEPS: Record<string, (name: string) => Promise<unknown>> = {
  async supervised(name) {
    const deadly = async () => (await DBOS.listWorkflows({ workflowIDs: ["deadly"] }))[0];
    if (name !== "deadly") {
      while ((await deadly()).status !== "MAX_RECOVERY_ATTEMPTS_EXCEEDED") await setTimeout(20);
      return;
    }
    while ((await DBOS.listWorkflows({ status: "PENDING" })).length < 2) await setTimeout(20);
    if ((await deadly()).attributes) process.kill(process.pid, "SIGKILL");
    for (;;);
  },
  hang: () => new Promise(() => {}),
  freeze: () =>
    db().$transaction(async (tx) => {
      await tx.$executeRaw`LOCK TABLE "Blob"`;
      await fetchWhole(`${url}/before`);
      // Its connection is free again, so the next request leaves before any timer or event.
      await setImmediate();
      process.kill(process.pid, "SIGSTOP");
      await fetchWhole(`${url}/after`);
    }),
};

const step = (name: string, work?: (name: string) => Promise<unknown>) =>
  DBOS.runStep(
    async () => {
      process.send?.(name);
      await work?.(name);
    },
    { name },
  );

DBOS.registerWorkflow(
  async (input: { second: string }) => {
    await step("first");
    await step(input.second, SECOND_STEPS[mode]);
  },
  { name: "two-steps" },
);

process.on("disconnect", () => process.exit());
if (mode === "supervised") startHeartbeat(traceWorkflows());
await startWorker();
