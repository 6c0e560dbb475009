import type { Checkout } from "./checkout";

export interface Install {
  command: string;
  /**
   * For an install of dependencies alone, the lock files and manifests that decide it. It sees no other file, so every
   * commit that has the same ones shares it. With null it sees the whole merge base, and belongs to that commit.
   */
  files: string[] | null;
}

/** What an admin saved in Settings. */
export interface SavedCommands {
  setup: string | null;
  test: string | null;
}

export type CommandOrigin = { kind: "config" | "saved" } | { kind: "inferred"; from: string };

export interface RepositoryCommands {
  /** Not redacted, and for the sandbox alone. */
  setup: Install | null;
  /** Takes a test file as its argument. Redacted, like `suite` and `tests`, since models see it and proofs publish it. */
  test: string | null;
  /** Runs all of the repository's tests. */
  suite: string | null;
  /** `test` and, where that is inferred, the other ways to run a test. */
  tests: string[];
  /** Puts the real test command in the place of `test`, for the sandbox alone. */
  runnable(command: string): string;
  origins: Record<"setup" | "test", CommandOrigin | null>;
}

export interface SandboxLog {
  stage: string;
  /** The end of what this stage has printed so far, redacted. */
  output: string;
}

export interface SandboxJob {
  checkout: Checkout;
  at: "head" | "base";
  /** A shell command, run at the root of the tree. */
  command: string;
  /** Installs the dependencies. It runs on the base commit alone, once, with network, and what it leaves is reused. */
  setup: Install | string | null;
  /** Laid over the tree, by path. Null removes a file. */
  files?: Record<string, string | null>;
  /** A folder of the tree. It is emptied before the command, and the files in it come back. */
  collect?: string;
  /** What the command is for, as a person who watches is told. */
  stage?: string;
  /** Called as each stage begins and ends, and about once a second while it prints. */
  onLog?(log: SandboxLog): void;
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
  /** The repository's `setup` and `test` as they are now. */
  commands(checkout: Checkout): Promise<RepositoryCommands>;
  /** A command that fails is a result. Throws an `AppError` when the command could not be tried, as after a failed setup. */
  run(job: SandboxJob, signal: AbortSignal): Promise<SandboxRun>;
}

/** Throws a `not_configured` `AppError`, which says how to get one, where the sandbox is off or is not to be had. */
export type OpenSandbox = () => Promise<Sandbox>;
