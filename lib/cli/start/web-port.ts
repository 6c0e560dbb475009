import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, messageOf } from "@/lib/app-error";
import { localUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";

export async function assertPortIsFree(): Promise<void> {
  const [host, port] = [env("HOST"), env("PORT")];
  const probe = createServer().listen(port, host);
  try {
    await once(probe, "listening");
  } catch (error) {
    throw new AppError(
      "conflict",
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} on ${host} is already in use. Stop the program that has it, or set PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check HOST and PORT.`,
    );
  }
  await once(probe.close(), "close");
}

export async function webAnswers(server: ChildProcess): Promise<void> {
  while (server.exitCode === null && server.signalCode === null) {
    // eslint-disable-next-line no-restricted-globals -- our own process, which no proxy may answer for, whatever HOST is
    if (await fetch(`${localUrl()}/api/health`, { method: "HEAD" }).catch(() => null)) return;
    await sleep(50);
  }
}
