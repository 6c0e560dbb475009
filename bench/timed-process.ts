import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { Skipped, type Bench } from "./bench";
import { median } from "./figures";

const TIME = "/usr/bin/time";
const TIME_LIMIT_MS = 120_000;
const PEAK_MEMORY =
  process.platform === "darwin"
    ? { flag: "-l", pattern: /(\d+)\s+maximum resident set size/, unit: 1 }
    : { flag: "-v", pattern: /Maximum resident set size \(kbytes\): (\d+)/, unit: 1024 };

export interface Script {
  /** The file and its arguments. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

export interface TimedRun {
  wallMs: number;
  /** Resident, of the largest process in the tree. */
  peakBytes: number;
  stdout: string;
}

export const wallOf = (runs: TimedRun[]): number => median(runs.map(({ wallMs }) => wallMs));
export const peakOf = (runs: TimedRun[]): number => Math.max(...runs.map(({ peakBytes }) => peakBytes));

/** Runs a Node script with an empty home folder and none of the user's settings. Any exit code but 0 throws. */
export async function runTimed(bench: Bench, { args, cwd, env }: Script): Promise<TimedRun> {
  if (!existsSync(TIME)) throw new Skipped(`Peak memory is read with ${TIME}. Install the package \`time\`.`);
  const { PATH, NODE_ENV } = process.env;
  const environment = { PATH, NODE_ENV, HOME: bench.newFolder(), ...env };
  const started = performance.now();
  // In a process group of its own, so that the whole tree can be ended.
  const child = spawn(TIME, [PEAK_MEMORY.flag, process.execPath, ...args], { cwd, env: environment, detached: true });
  child.stdin.end();
  const { close } = bench.closeLater({
    close: () => child.pid && child.exitCode === null && !child.signalCode && process.kill(-child.pid, "SIGKILL"),
  });
  const timer = setTimeout(close, TIME_LIMIT_MS);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const wallMs = performance.now() - started;
  clearTimeout(timer);
  if (code !== 0) {
    const end = code === null ? `was stopped after ${Math.round(wallMs / 1000)} s` : `exited with ${code}`;
    throw new Error(`${args[0]} ${end}.\n${stderr}\n${stdout.slice(0, 2_000)}`);
  }
  return { wallMs, peakBytes: Number(PEAK_MEMORY.pattern.exec(stderr)?.[1]) * PEAK_MEMORY.unit, stdout };
}
