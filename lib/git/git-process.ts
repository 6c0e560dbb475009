import { spawn } from "node:child_process";
import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";

/** Where and how git runs. */
export interface GitContext {
  cwd: string;
  env?: Record<string, string>;
  /** Passed in the environment, so a value never shows in the process list. */
  config?: Record<string, string>;
  /** Read the user's and the system's git config. Only a look at the user's own repository needs it. */
  userConfig?: boolean;
}

export interface GitOptions {
  input?: string;
  signal?: AbortSignal;
  /** Gets each line of a transfer's `--progress`. Such lines are no part of an error. */
  onProgress?: (line: string) => void;
}

export class GitError extends AppError {
  /** Git's own words, without its `fatal:` prefixes and hints. */
  readonly reason: string;

  constructor(
    command: string,
    readonly exitCode: number | null,
    stderr: string,
  ) {
    const lines = stderr.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("hint:"));
    const reason = lines.map((line) => line.replace(/^(fatal|error): /, "").trim()).join(" ");
    super("upstream", `git ${command} failed: ${reason || "it gave no reason."}`);
    this.reason = reason;
  }
}

/** Searches and walks of history wait here, since agents can ask for any number. Their time limits start after the wait. */
export const fewAtOnce = pLimit(8);

const MAX_STDERR = 2_000;
const PROGRESS_LINE = /^(remote: )?(\w+ing (objects|deltas):|Total \d).*[\r\n]/gm;
const NOTHING_RUNS = { "core.hooksPath": "/dev/null", "core.fsmonitor": "" };
const NO_USER_CONFIG = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1" };

/**
 * Yields git's output as it comes. Leaving the loop early ends the process. It is a bare `spawn`, because `execFile`
 * holds the whole output, and a wrapper would have to load before every `review`.
 */
export async function* streamGit(
  context: GitContext,
  args: string[],
  { input, signal, onProgress }: GitOptions = {},
): AsyncGenerator<Buffer, void> {
  signal?.throwIfAborted();
  const child = spawn("git", args, { cwd: context.cwd, env: environment(context), signal });
  const ended = new Promise<number | null | Error>((resolve) => {
    child.once("close", resolve).on("error", (error) => {
      resolve(error);
      // A transport helper that outlives git would hold the pipe open.
      child.stdout.destroy();
    });
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
    for (const line of stderr.match(PROGRESS_LINE) ?? []) onProgress?.(line);
    stderr = stderr.replace(PROGRESS_LINE, "").slice(-MAX_STDERR);
  });
  // Git may exit before it has read its input; its exit code says why.
  child.stdin.on("error", () => {}).end(input);
  try {
    yield* child.stdout;
    const exitCode = await ended;
    if (exitCode instanceof Error) throw exitCode;
    if (exitCode !== 0) throw new GitError(args[0] ?? "", exitCode, stderr);
  } catch (error) {
    signal?.throwIfAborted();
    if (child.pid !== undefined) throw error;
    const cause = await ended;
    throw new AppError("not_configured", "git could not be started. Install git 2.34 or newer and put it on PATH.", {
      cause,
    });
  } finally {
    child.kill();
  }
}

export async function git(context: GitContext, args: string[], options?: GitOptions): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(context, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

/** For commands that answer "there is none" with exit code 1. The answer comes without its final newline. */
export async function gitLookup(context: GitContext, args: string[]): Promise<string | null> {
  try {
    return (await git(context, args)).trimEnd();
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return null;
    throw error;
  }
}

/** The records of a `-z` listing. */
export function splitRecords(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

function environment({ env, config, userConfig }: GitContext): NodeJS.ProcessEnv {
  // Other GIT_ variables redirect git or change its output, and are set whenever we run inside a hook.
  const allowed = userConfig ? /^GIT_(CONFIG_|CEILING_|EXEC_PATH)/ : /^GIT_(SSL_|PROXY_SSL_|EXEC_PATH)/;
  const result = { ...process.env };
  for (const name of Object.keys(result)) if (name.startsWith("GIT_") && !allowed.test(name)) delete result[name];

  let count = Number(result.GIT_CONFIG_COUNT ?? 0);
  const isolation = userConfig ? {} : { "core.attributesFile": "/dev/null" };
  for (const [key, value] of Object.entries({ ...NOTHING_RUNS, ...isolation, ...config })) {
    result[`GIT_CONFIG_KEY_${count}`] = key;
    result[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return {
    ...result,
    ...(userConfig ? {} : NO_USER_CONFIG),
    GIT_CONFIG_COUNT: String(count),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    LC_ALL: "C.UTF-8",
    LANGUAGE: "en",
    ...env,
  };
}
