import { fork } from "node:child_process";
import { AppError } from "@/lib/app-error";
import { runInstance } from "@/lib/cli/start/run-instance";
import { env } from "@/lib/config/env";

try {
  await runInstance({
    open: false,
    launchWeb: () =>
      fork("node_modules/next/dist/bin/next", ["dev", "--hostname", env("HOST"), "--port", String(env("PORT"))], {
        execArgv: [],
      }),
    launchWorker: () =>
      fork("lib/worker/main.ts", {
        execArgv: ["--no-deprecation", "--import", "./scripts/from-source.mjs"],
        detached: true,
      }),
  });
} catch (error) {
  console.error(error instanceof AppError ? error.message : error);
  process.exitCode = 2;
}
