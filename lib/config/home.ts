import { accessSync, constants, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { AppError, messageOf } from "@/lib/app-error";
import { env } from "./env";

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** The data folder, made on first use and closed to other users. */
export function homeDir(): string {
  // Postgres will not run as root, and the user that it runs as instead cannot enter /root.
  const fallback = isRoot() ? "/var/lib/control-center" : path.join(homedir(), ".control-center");
  const home = path.resolve(/* turbopackIgnore: true */ env("CONTROL_CENTER_HOME") ?? fallback);
  try {
    mkdirSync(path.dirname(home), { recursive: true });
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
  } catch (error) {
    throw new AppError(
      "not_configured",
      `Cannot use the data folder (${messageOf(error)}). Run this as its owner, or set CONTROL_CENTER_HOME to a folder that you can write to.`,
    );
  }
  return home;
}
