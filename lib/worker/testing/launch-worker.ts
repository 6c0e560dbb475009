import { fork } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

function forkFromSource(file: string, args: string[] = []) {
  const execArgv = ["--no-deprecation", "--import", "./scripts/from-source.mjs"];
  return fork(file, args, { execArgv, env: { ...process.env, LOG_LEVEL: "error" } });
}

export function forkWorker(...args: string[]) {
  return forkFromSource("lib/worker/testing/two-step-worker.ts", args);
}

/** Starts the app's own worker for the length of the test. Gives a function that kills it. */
export function launchRealWorker() {
  const child = forkFromSource("lib/worker/main.ts");
  const exited = once(child, "exit");
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  onTestFinished(kill);
  return kill;
}

/** Starts `two-step-worker.ts` for the length of the test, and collects the steps that it begins. */
export function launchWorker(...args: string[]) {
  const child = forkWorker(...args);
  const steps: unknown[] = [];
  child.on("message", (step) => steps.push(step));
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, steps };
}
