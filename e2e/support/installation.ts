import { spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { packagePath } from "@/lib/config/package-path";
import { cleanEnvironment } from "@/lib/config/testing/clean-environment";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import { freePort } from "./free-port";
import { test as base } from "./conforming-test";

/** One run of the built `control-center`. */
export class Command {
  readonly process: ChildProcess;
  /** Resolves when it has ended, and so has every child that shares its output. */
  readonly exitCode: Promise<number | null>;
  output = "";

  constructor(args: string[], options: SpawnOptions) {
    this.process = spawn(process.execPath, [packagePath("dist", "node", "cli.js"), ...args], options);
    for (const stream of [this.process.stdout, this.process.stderr])
      stream?.on("data", (text) => (this.output += text));
    this.exitCode = once(this.process, "close").then(([code]) => code);
  }

  signInLink() {
    return new Promise<string>((resolve, reject) => {
      const look = () => {
        const link = /(http\S+token=\S+)\s/.exec(this.output)?.[1];
        if (link) resolve(link);
      };
      look();
      this.process.stdout?.on("data", look);
      void this.exitCode.then(() => reject(new Error(`It printed no sign-in link:\n${this.output}`)));
    });
  }
}

/** A data folder and a port of their own, and the commands that were run on them. */
export class Installation {
  readonly home = mkdtempSync(path.join(tmpdir(), "control-center-e2e-"));
  readonly postgres = new EmbeddedPostgres(this.home);
  private readonly commands: Command[] = [];

  private constructor(readonly port: number) {}

  static async create() {
    return new Installation(await freePort());
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get env() {
    return { CONTROL_CENTER_HOME: this.home, PORT: String(this.port) };
  }

  run(args: string[], env: Record<string, string> = {}, options: SpawnOptions = {}) {
    const command = new Command(args, {
      ...options,
      // Playwright sets FORCE_COLOR, of which Node warns where NO_COLOR is set too.
      env: { ...cleanEnvironment({ ...process.env }), FORCE_COLOR: undefined, ...this.env, ...env },
    });
    this.commands.push(command);
    return command;
  }

  start(env: Record<string, string> = {}) {
    return this.run(["start", "--no-open"], env);
  }

  async remove() {
    for (const command of this.commands) command.process.kill("SIGTERM");
    await Promise.all(this.commands.map((command) => command.exitCode));
    await this.postgres.stop();
    rmSync(this.home, { recursive: true, force: true });
  }
}

/** For tests that start, stop or kill an installation of their own. */
export const test = base.extend<{ installation: Installation }>({
  installation: async ({}, use) => {
    const installation = await Installation.create();
    await use(installation);
    await installation.remove();
  },
});
