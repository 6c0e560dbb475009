import { once } from "node:events";
import { runInterruptible } from "@/lib/cli/interruptible";

await runInterruptible(async (signal) => {
  // As `backup` does. It adds a signal listener of its own, after ours.
  await import("@/lib/db/embedded-postgres");
  process.stdin.resume();
  console.log("working");
  await once(signal, "abort");
  console.log("cleaning up");
  await once(process.stdin, "end");
  console.log("clean");
  throw signal.reason;
});
