import type { Checkout } from "./checkout";

export interface SandboxJob {
  checkout: Checkout;
  at: "head" | "base";
  /** A shell command, run at the root of the tree. */
  command: string;
  /** Installs the dependencies. It runs on the base commit alone, once, with network, and what it leaves is reused. */
  setup: string | null;
  /** Laid over the tree, by path. Null removes a file. */
  files?: Record<string, string | null>;
  /** A folder of the tree. It is emptied before the command, and the files in it come back. */
  collect?: string;
}

export interface SandboxRun {
  /** Null when a limit ended the command. */
  exitCode: number | null;
  limit: "time" | "memory" | "processes" | "disk" | "output" | null;
  /** Standard output and error as they came, redacted. */
  output: string;
  /** By path within `collect`. */
  files: Map<string, Uint8Array>;
  durationMs: number;
}

/** The only place where a repository's code runs: no network, no credentials, and a scratch copy of the tree. */
export interface Sandbox {
  /** A command that fails is a result. Throws an `AppError` when the command could not be tried, as after a failed setup. */
  run(job: SandboxJob, signal: AbortSignal): Promise<SandboxRun>;
}

/** Throws a `not_configured` `AppError`, which says how to get one, where the sandbox is off or is not to be had. */
export type OpenSandbox = () => Promise<Sandbox>;
