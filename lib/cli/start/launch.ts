import { fork, type ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { packagePath } from "@/lib/config/package-path";

const WEB_SERVER = packagePath("dist", "web", "server.js");
/** DBOS and Prisma use pg in a deprecated way. Users cannot act on that warning, so it is hidden. */
const execArgv = ["--no-deprecation"];

export function assertWebIsBuilt(): void {
  if (!existsSync(WEB_SERVER)) throw new AppError("not_configured", "The web app is not built. Run `npm start`.");
}

export function launchWeb(): ChildProcess {
  return fork(packagePath("dist", "node", "web.js"), [WEB_SERVER], {
    execArgv,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    // Next's own signal handling waits for open requests, and an event stream never ends.
    env: { ...process.env, HOSTNAME: env("HOST"), PORT: String(env("PORT")), NEXT_MANUAL_SIG_HANDLE: "true" },
  });
}

export function launchWorker(): ChildProcess {
  // In a process group of its own, or Ctrl-C would kill its git commands and be recorded as their failure.
  return fork(packagePath("dist", "node", "worker.js"), { detached: true, execArgv });
}
