import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import type { SandboxRun } from "@/lib/ports/sandbox";
import { REDACTED } from "@/lib/review/diff";
import { redact } from "@/lib/secrets/redact";
import { confine, type Confinement } from "./bubblewrap";
import type { Egress } from "./egress/open-egress";
import type { Limit } from "./limits";
import { followOutput } from "./live-output";
import { DISK_FULL, FINISHED, STARTED } from "./scripts";
import { measureUsage } from "./usage";

const WATCH_MS = 200;
const COLLECT_AFTER_TIMEOUT_MS = 5_000;
const MAX_STATUS_BYTES = 100;
/** A shorter value, such as `1`, is no secret, and hiding it would garble the output. */
const MIN_SECRET_LENGTH = 8;

export interface Execution extends Confinement {
  network: Egress | false;
  /** One of `./scripts`. */
  script: string;
  args: string[];
  /** All that the command gets of the server's environment. Their values are hidden in the output. */
  variables: Record<string, string>;
  product: { maxBytes: number; write(chunk: Buffer): void };
  /** Gets the end of the output so far, redacted. */
  onOutput?: (output: string) => void;
}

export interface Outcome extends Omit<SandboxRun, "files"> {
  /** The tree was laid out and the command began. */
  started: boolean;
  /** The script wrote all of its output. */
  finished: boolean;
}

/** Settles only when every process in the sandbox has ended. */
export async function execute(execution: Execution, signal: AbortSignal): Promise<Outcome> {
  signal.throwIfAborted();
  const { limits, product, script, args, variables, network } = execution;
  const startedAt = performance.now();
  const [program = "", ...programArgs] = confine(execution, ["sh", "-c", script, "sh", ...args]);
  const environment: Partial<NodeJS.ProcessEnv> = { ...variables, PATH: process.env.PATH };
  // Without the hint, the bundler takes `program` for any file of the project, and packs them all.
  const child = spawn(/* turbopackIgnore: true */ program, programArgs, {
    cwd: "/",
    env: environment as NodeJS.ProcessEnv,
    stdio: ["pipe", "pipe", "pipe", "pipe", "pipe", ...(network ? (["ignore", "ipc"] as const) : [])],
    detached: true,
  }) as ChildProcessWithoutNullStreams;
  await once(child, "spawn");
  const pid = Number(child.pid);

  let limit = null as Limit | null;
  let failure: unknown;
  const kill = (): void => {
    // The whole group: bubblewrap's child dies with its parent only once it has got far enough to ask for that.
    if (child.exitCode === null && child.signalCode === null) process.kill(-pid, "SIGKILL");
  };
  const stopAt = (passed: Limit): void => {
    limit ??= passed;
    kill();
  };
  const read = (descriptor: number, maxBytes: number, write: (chunk: Buffer) => void): void => {
    let room = maxBytes;
    (child.stdio[descriptor] as Readable).on("data", (chunk: Buffer) => {
      try {
        if (room > 0) write(chunk.subarray(0, room));
      } catch (error) {
        failure ??= error;
        kill();
      }
      room -= chunk.length;
      if (room < 0) stopAt("output");
    });
  };

  const output: Buffer[] = [];
  let status = "";
  for (const descriptor of [1, 2]) read(descriptor, limits.outputBytes, (chunk) => output.push(chunk));
  if (network) network.serve(child, (line) => output.push(Buffer.from(`${line}\n`)));
  read(3, product.maxBytes, product.write);
  read(4, MAX_STATUS_BYTES, (chunk) => (status += chunk.toString()));

  const secrets = Object.values(variables).filter((value) => value.length >= MIN_SECRET_LENGTH);
  const hideSecrets = async (text: string): Promise<string> =>
    text && redact(secrets.reduce((all, value) => all.replaceAll(value, REDACTED), text));
  const stopFollowing = execution.onOutput && followOutput(output, hideSecrets, execution.onOutput);

  const watch = setInterval(() => {
    const { memoryBytes, threads } = measureUsage(pid);
    const overtimeMs = performance.now() - startedAt - limits.seconds * 1000;
    if (signal.aborted) kill();
    else if (memoryBytes > limits.memoryBytes) stopAt("memory");
    else if (threads > limits.processes) stopAt("processes");
    else if (overtimeMs > COLLECT_AFTER_TIMEOUT_MS) stopAt("time");
    else if (overtimeMs > 0) {
      limit ??= "time";
      child.stdin.destroy();
    }
  }, WATCH_MS);
  await once(child, "close").finally(() => {
    clearInterval(watch);
    return stopFollowing?.();
  });
  signal.throwIfAborted();
  if (failure) throw failure;

  if (status.includes(DISK_FULL)) limit ??= "disk";
  // Nothing but the kernel's out-of-memory killer is left to have ended bubblewrap itself.
  if (child.exitCode === null) limit ??= "memory";
  return {
    exitCode: limit ? null : child.exitCode,
    limit,
    durationMs: Math.round(performance.now() - startedAt),
    output: await hideSecrets(Buffer.concat(output).toString()),
    started: status.includes(STARTED),
    finished: status.includes(FINISHED),
  };
}
