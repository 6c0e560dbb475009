import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "./free-port";
import { Installation, type Command } from "./installation";

export function childrenOf(parent: number | undefined) {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" });
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  return rows.flatMap(([pid, ppid]) => (pid && ppid === parent ? pid : []));
}

/** A `control-center web` or `control-center worker`, with a data folder of its own. */
export class Member {
  private readonly command: Command;

  constructor(
    private readonly role: "web" | "worker",
    readonly installation: Installation,
    env: Record<string, string>,
  ) {
    // In a session of its own, as a service is. Linux would otherwise give it and its starter one share of the processor.
    this.command = installation.run([role], env, { detached: true });
  }

  /** Of the child that does the work. The command starts another a second after it dies, and has none meanwhile. */
  get pid(): number | undefined {
    return childrenOf(this.command.process.pid)[0];
  }

  get output() {
    return this.command.output;
  }

  async ready() {
    while (!this.output.includes(" is ready")) {
      if (this.command.process.exitCode !== null) throw new Error(`The ${this.role} did not start:\n${this.output}`);
      await sleep(50);
    }
  }
}

/** The built product, scaled out: one Postgres, one web server and some workers, which share only `env`. */
export class Cluster {
  private constructor(
    private readonly database: Installation,
    /** With it in `process.env`, this process's services work on the cluster too. */
    readonly env: Record<string, string> & { DATABASE_URL: string },
    readonly web: Member,
    readonly workers: Member[],
  ) {}

  static async start({ workers, env: extra }: { workers: number; env?: Record<string, string> }) {
    const database = await Installation.create();
    const site = await Installation.create();
    const env = {
      DATABASE_URL: await database.postgres.start(await freePort()),
      CONTROL_CENTER_SECRET: randomBytes(32).toString("hex"),
      CONTROL_CENTER_URL: site.url,
      ...extra,
    };
    const cluster = new Cluster(database, env, new Member("web", site, env), []);
    for (let n = 0; n < workers; n++) cluster.workers.push(new Member("worker", await Installation.create(), env));
    try {
      await Promise.all(cluster.members.map((member) => member.ready()));
    } catch (error) {
      await cluster.close();
      throw error;
    }
    return cluster;
  }

  get url() {
    return this.web.installation.url;
  }

  get members() {
    return [this.web, ...this.workers];
  }

  get postgresPid() {
    return this.database.postgres.pid();
  }

  /** After it was killed, on the same port. */
  async startPostgres() {
    await this.database.postgres.start(Number(new URL(this.env.DATABASE_URL).port));
  }

  async close() {
    await Promise.all(this.members.map(({ installation }) => installation.remove()));
    await this.database.remove();
  }
}
