import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";

const RESTART_MS = 1000;
const STOP_GRACE_MS = 5000;

/** A child process that is started again whenever it dies, until `stop`. */
export class SupervisedProcess {
  private child: ChildProcess;
  private restart?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly name: string,
    private readonly launch: () => ChildProcess,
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
    return this.launch().once("exit", (code, signal) => {
      if (this.stopped) return;
      this.restart = setTimeout(() => {
        logger.warn({ code, signal }, `The ${this.name} stopped, and is being started again`);
        this.child = this.spawn();
      }, RESTART_MS);
    });
  }
}
