import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import getPort from "get-port";
import { AppError } from "@/lib/app-error";
import { isRoot } from "@/lib/config/home";
import { generatedSecret } from "@/lib/config/secret";
import { installBinaries } from "./postgres-binaries";

const USER = "control_center";
/** Postgres refuses to run as root, so root runs it as `nobody`. */
const NOBODY = 65534;

/** The Postgres server in a data folder. It listens on loopback, on any free port, behind a generated password. */
export class EmbeddedPostgres {
  private readonly folder: string;
  private readonly data: string;
  private readonly passwordFile: string;

  constructor(private readonly home: string) {
    this.folder = path.join(home, "postgres");
    this.data = path.join(this.folder, "data");
    this.passwordFile = path.join(this.folder, "password");
  }

  /** Resolves to its URL. A server that is already running, as after `kill -9` of its parent, is adopted. */
  async start(): Promise<string> {
    this.prepareFolder();
    installBinaries(path.join(this.folder, "native"));
    if (!existsSync(this.data)) this.initialize();
    if (!this.isRunning()) {
      const options = `-p ${await getPort({ host: "127.0.0.1" })} -h 127.0.0.1 -c unix_socket_directories=`;
      this.run("pg_ctl", "start", "--wait", "-D", this.data, "-l", "postgres.log", "-o", options);
    }
    return this.url();
  }

  stop(): void {
    if (this.isRunning()) this.run("pg_ctl", "stop", "--wait", "--mode=fast", "-D", this.data);
  }

  isRunning(): boolean {
    return existsSync(this.data) && this.spawn("pg_ctl", ["status", "-D", this.data]).status === 0;
  }

  url(): string {
    const [, , , port] = readFileSync(path.join(this.data, "postmaster.pid"), "utf8").split("\n");
    return `postgresql://${USER}:${generatedSecret(this.passwordFile)}@127.0.0.1:${port}/postgres`;
  }

  private prepareFolder(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    generatedSecret(this.passwordFile);
    if (!isRoot()) return;

    chownSync(this.folder, NOBODY, NOBODY);
    chownSync(this.passwordFile, NOBODY, NOBODY);
    const { uid, mode } = statSync(this.home);
    chownSync(this.home, uid, NOBODY);
    chmodSync(this.home, mode | 0o010);
    if (spawnSync("test", ["-w", this.folder], { uid: NOBODY, gid: NOBODY }).status !== 0) {
      throw new AppError(
        "not_configured",
        `Postgres cannot run as root, and the user "nobody" cannot reach ${this.home}. Set CONTROL_CENTER_HOME to a folder whose parents anyone may enter, such as /var/lib/control-center, or set DATABASE_URL.`,
      );
    }
  }

  private initialize(): void {
    const staging = `${this.data}.partial`;
    rmSync(staging, { recursive: true, force: true });
    const login = [`--username=${USER}`, "--auth=scram-sha-256", `--pwfile=${this.passwordFile}`];
    // Unlike plain C, the builtin locale knows the case of letters beyond ASCII, and needs nothing from the system.
    const locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"];
    this.run("initdb", "-D", staging, ...login, ...locale);
    renameSync(staging, this.data);
  }

  private run(program: string, ...args: string[]): void {
    const { status, stderr, error } = this.spawn(program, args);
    if (status === 0) return;
    throw new AppError(
      "not_configured",
      `The embedded Postgres failed: ${error?.message ?? stderr.trim()} See ${path.join(this.folder, "postgres.log")}, or set DATABASE_URL to use your own server.`,
    );
  }

  private spawn(program: string, args: string[]): SpawnSyncReturns<string> {
    return spawnSync(path.join(this.folder, "native", "bin", program), args, {
      ...(isRoot() && { uid: NOBODY, gid: NOBODY }),
      cwd: this.folder,
      encoding: "utf8",
    });
  }
}
