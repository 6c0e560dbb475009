import { execFile, type ExecFileException } from "node:child_process";
import { promisify } from "node:util";
import { AppError } from "@/lib/app-error";

/** Resolves when it has succeeded. `failure` begins the message otherwise, and the program's own words end it. */
export async function runProgram(
  program: string,
  args: string[],
  failure: string,
  env?: NodeJS.Dict<string>,
): Promise<void> {
  await promisify(execFile)(program, args, { env: { ...process.env, ...env } }).catch((error: ExecFileException) => {
    const cause = error.code === "ENOENT" ? `Install ${program}, and put it on PATH.` : error.stderr?.trim();
    throw new AppError("upstream", `${failure} ${cause}`);
  });
}
