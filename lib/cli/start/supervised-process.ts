import type { ChildProcess } from "node:child_process";
import { on, once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { logger } from "@/lib/config/logger";
import { blameWorkflow, type Death } from "@/lib/worker/blame";
import { HEARTBEAT_MS, heartbeatSchema } from "@/lib/worker/heartbeat";

const RESTART_MS = 1000;
const STOP_GRACE_MS = 5000;
const BLAME_MS = 15_000;
/** A worker that wakes just after its work was taken over has this long to exit by itself. */
const STALL_GRACE_SECONDS = 10;

export async function saysReady(child: ChildProcess): Promise<void> {
  for await (const [message] of on(child, "message")) if (message === "ready") return;
}

/** A child process that is started again whenever it dies or its heartbeat stops, until `stop`. */
export class SupervisedProcess {
  private child: ChildProcess;
  private restart?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly name: string,
    private readonly launch: () => ChildProcess,
    private readonly stallSeconds = env("CONTROL_CENTER_TAKEOVER_SECONDS") + STALL_GRACE_SECONDS,
  ) {
    this.child = this.spawn();
  }

  /** Waits for `isReady`, and fails if the process dies first. */
  async started(isReady: (child: ChildProcess) => Promise<unknown>): Promise<void> {
    const died = once(this.child, "exit").then(() => {
      throw new AppError("not_configured", `The ${this.name} did not start. Its own message is above.`);
    });
    await Promise.race([isReady(this.child), died]);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restart);
    if (!this.child.kill("SIGTERM")) return;
    const force = setTimeout(() => this.child.kill("SIGKILL"), STOP_GRACE_MS);
    await once(this.child, "exit");
    clearTimeout(force);
  }

  private spawn(): ChildProcess {
    const child = this.launch();
    let traceFile: string | undefined;
    let death: Death = "crash";
    // Counted in our own beats and not by the clock, so that a machine that slept kills nothing on waking.
    let missed: number | null = null;
    child.on("message", (message) => {
      const heartbeat = heartbeatSchema.safeParse(message).data;
      if (heartbeat) [missed, traceFile] = [0, heartbeat.traceFile];
    });
    const watch = setInterval(() => {
      if (missed === null || ++missed * HEARTBEAT_MS < this.stallSeconds * 1000) return;
      logger.error(`The ${this.name} has not answered for ${this.stallSeconds} seconds, and is being replaced`);
      [missed, death] = [null, "stall"];
      child.kill("SIGKILL");
    }, HEARTBEAT_MS).unref();

    return child.once("exit", (code, signal) => {
      clearInterval(watch);
      // Record which work caused the crash before restarting, or the next worker would take up the same work.
      const settled = Promise.race([this.settle(traceFile, death), sleep(BLAME_MS, undefined, { ref: false })]);
      void settled.then(() => {
        if (this.stopped) return;
        this.restart = setTimeout(() => {
          logger.warn({ code, signal }, `The ${this.name} stopped, and is being started again`);
          this.child = this.spawn();
        }, RESTART_MS);
      });
    });
  }

  private async settle(traceFile: string | undefined, death: Death): Promise<void> {
    if (!traceFile) return;
    try {
      const [workflow] = (await readFile(traceFile, "utf8").catch(() => "")).split("\n");
      await rm(traceFile, { force: true });
      if (workflow && !this.stopped) await blameWorkflow(workflow, death);
    } catch (err) {
      logger.error({ err }, `What the ${this.name} died of could not be recorded`);
    }
  }
}
