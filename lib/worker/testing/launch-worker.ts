import { fork } from "node:child_process";
import { onTestFinished } from "vitest";

export function forkWorker(...args: string[]) {
  const execArgv = ["--no-deprecation", "--import", "./scripts/from-source.mjs"];
  return fork("lib/worker/testing/two-step-worker.ts", args, { execArgv, env: { ...process.env, LOG_LEVEL: "error" } });
}

/** Starts `two-step-worker.ts` for the length of the test, and collects the steps that it begins. */
export function launchWorker(...args: string[]) {
  const child = forkWorker(...args);
  const steps: unknown[] = [];
  child.on("message", (step) => steps.push(step));
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, steps };
}
