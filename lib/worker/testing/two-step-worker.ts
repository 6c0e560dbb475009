// A worker with one workflow, which reports each step that it begins. With the argument "hang", the second never ends.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { startWorker } from "@/lib/worker/start-worker";

const step = (name: string, work?: Promise<void>) =>
  DBOS.runStep(
    async () => {
      process.send?.(name);
      await work;
    },
    { name },
  );

DBOS.registerWorkflow(
  async (input: { second: string }) => {
    await step("first");
    await step(input.second, process.argv[2] === "hang" ? new Promise(() => {}) : undefined);
  },
  { name: "two-steps" },
);

process.on("disconnect", () => process.exit());
await startWorker();
