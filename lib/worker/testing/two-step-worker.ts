// A worker with one workflow, which reports each step that it begins. With the argument "hang", the second never ends.
// With "freeze URL", it freezes the process in a transaction, just before a request to a model at that URL.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { setImmediate } from "node:timers/promises";
import { db } from "@/lib/db/client";
import { patientFetch } from "@/lib/model/patient-fetch";
import { startWorker } from "@/lib/worker/start-worker";

const [mode = "", url = ""] = process.argv.slice(2);
const SECOND_STEPS: Record<string, () => Promise<unknown>> = {
  hang: () => new Promise(() => {}),
  freeze: () =>
    db().$transaction(async (tx) => {
      await tx.$executeRaw`LOCK TABLE "Blob"`;
      await patientFetch(`${url}/before`);
      // Its connection is free again, so the next request leaves before any timer or event.
      await setImmediate();
      process.kill(process.pid, "SIGSTOP");
      await patientFetch(`${url}/after`);
    }),
};

const step = (name: string, work?: () => Promise<unknown>) =>
  DBOS.runStep(
    async () => {
      process.send?.(name);
      await work?.();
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
await startWorker();
