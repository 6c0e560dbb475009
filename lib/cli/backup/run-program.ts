import { execFile, type ExecFileException } from "node:child_process";
import { promisify } from "node:util";
import { AppError } from "@/lib/app-error";

interface ProgramOptions {
  /** The start of the error message. The program's own error output is appended. */
  failure: string;
  signal: AbortSignal;
  env?: NodeJS.Dict<string>;
}

export async function runProgram(program: string, args: string[], options: ProgramOptions): Promise<void> {
  const { failure, signal } = options;
  const env = { ...process.env, ...options.env };
  await promisify(execFile)(program, args, { env, signal }).catch((error: ExecFileException) => {
    const cause = error.code === "ENOENT" ? `Install ${program}, and put it on PATH.` : error.stderr?.trim();
    throw new AppError("upstream", `${failure} ${cause}`);
  });
}
