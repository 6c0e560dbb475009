import { logger } from "@/lib/config/logger";
import { backgroundJobs, registerWorkflows } from "./duties";
import { startHeartbeat } from "./heartbeat";
import { startWorker } from "./start-worker";
import { traceWorkflows } from "./trace-workflows";

// The supervisor was killed. Every step is checkpointed, so there is nothing to finish first.
process.on("disconnect", () => process.exit(1));

// Node's own report is no JSON line, is not scrubbed, and prints every property of the error.
process.on("uncaughtException", (err) => {
  logger.error({ err }, "The worker cannot go on");
  process.exit(1);
});

startHeartbeat(traceWorkflows());
registerWorkflows();
const worker = await startWorker(backgroundJobs);

for (const signal of ["SIGINT", "SIGTERM"])
  process.once(signal, () => void worker.stop().finally(() => process.exit(0)));
process.send?.("ready");
