import { execFile } from "node:child_process";
import { AppError } from "@/lib/app-error";

/** Resolves when it has succeeded. `failure` begins the message otherwise, and the program's own words end it. */
export function runProgram(program: string, args: string[], failure: string, env?: NodeJS.Dict<string>): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { env: { ...process.env, ...env } }, (error, _stdout, stderr) => {
      if (!error) return resolve();
      const cause = error.code === "ENOENT" ? `Install ${program}, and put it on PATH.` : stderr.trim();
      reject(new AppError("upstream", `${failure} ${cause}`));
    });
  });
}
