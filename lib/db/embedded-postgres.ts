import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import {
  chmodSync,
  chownSync,
  existsSync,
  lchownSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { createConnection } from "node:net";
import path from "node:path";
import getPort from "get-port";
import { lock, type LockOptions } from "proper-lockfile";
import { AppError } from "@/lib/app-error";
import { isRoot } from "@/lib/config/home";
import { generatedSecret } from "@/lib/config/secret";
import { installBinaries, shippedBinaries } from "./postgres-binaries";

const HOST = "127.0.0.1";
const USER = "control_center";
/** Postgres refuses to run as root, so root runs it as `nobody`. */
const NOBODY = 65534;
/** A start blocks its process and cannot renew the lock, which therefore counts as a killed one's only after a minute. */
const START_LOCK: LockOptions = { stale: 60_000, retries: { retries: 600, factor: 1, minTimeout: 200 } };

function acceptsConnections(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createConnection(port, HOST, () => {
      socket.destroy();
      resolve(true);
    }).on("error", () => resolve(false));
  });
}

/** The Postgres server in a data folder. It listens on loopback, on any free port, behind a generated password. */
export class EmbeddedPostgres {
  private readonly folder: string;
  private readonly data: string;
  private readonly pidFile: string;
  private readonly passwordFile: string;

  constructor(private readonly home: string) {
    this.folder = path.join(home, "postgres");
    this.data = path.join(this.folder, "data");
    this.pidFile = path.join(this.data, "postmaster.pid");
    this.passwordFile = path.join(this.folder, "password");
  }

  /** Resolves to its URL. A server that is already running, as after `kill -9` of its parent, is adopted. */
  async start(port?: number): Promise<string> {
    this.prepareFolder();
    const unlock = await lock(this.folder, START_LOCK);
    try {
      installBinaries(path.join(this.folder, "native"));
      if (!existsSync(this.data)) this.initialize();
      if (!(await this.isRunning())) this.launch(port ?? (await getPort({ host: HOST })));
    } finally {
      await unlock();
    }
    return this.url();
  }

  /** Throws what `start` would for want of binaries or of access, and changes nothing. */
  assertCanStart(): void {
    if (!existsSync(path.join(this.folder, "native"))) shippedBinaries();
    if (isRoot()) this.assertNobodyMay("-x", path.dirname(this.home));
  }

  async stop(): Promise<void> {
    if (await this.isRunning()) this.run("pg_ctl", "stop", "--wait", "--mode=fast", "-D", this.data);
  }

  /** A live process id is not enough: after a crash it may be a zombie's, or after a reboot another program's. */
  async isRunning(): Promise<boolean> {
    if (!existsSync(this.pidFile) || this.spawn("pg_ctl", ["status", "-D", this.data]).status !== 0) return false;
    return acceptsConnections(this.port());
  }

  /** Runs `copy`, which may read the folder, and fails if the server ran at any time meanwhile. */
  async whileStopped(copy: () => Promise<void>): Promise<void> {
    if (!existsSync(this.data)) {
      throw new AppError(
        "not_found",
        `There is no database in ${this.home}. Set CONTROL_CENTER_HOME or DATABASE_URL as the server has them.`,
      );
    }
    // Postgres rewrites this file whenever it starts or stops.
    const control = (): Buffer => readFileSync(path.join(this.data, "global", "pg_control"));
    const before = control();
    if (!(await this.isRunning())) {
      await copy();
      if (control().equals(before)) return;
    }
    throw new AppError(
      "conflict",
      `The database in ${this.home} is in use, and a copy would not be whole. Stop Control Center first; if it was killed, start it and stop it.`,
    );
  }

  /** Makes a copy of another installation's folder this one's. */
  moveIn(copy: string): void {
    if (isRoot()) {
      for (const name of readdirSync(copy, { recursive: true, encoding: "utf8" }))
        lchownSync(path.join(copy, name), NOBODY, NOBODY);
    }
    renameSync(copy, this.folder);
  }

  url(): string {
    return `postgresql://${USER}:${generatedSecret(this.passwordFile)}@${HOST}:${this.port()}/postgres`;
  }

  /** The process id of the running server. */
  pid(): number {
    return parseInt(readFileSync(this.pidFile, "utf8"));
  }

  private port(): number {
    const [, , , port] = readFileSync(this.pidFile, "utf8").split("\n");
    return Number(port);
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
    this.assertNobodyMay("-w", this.folder);
  }

  private assertNobodyMay(access: "-w" | "-x", folder: string): void {
    if (spawnSync("test", [access, folder], { uid: NOBODY, gid: NOBODY }).status !== 0) {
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

  private launch(port: number): void {
    // Postgres would trust a process id left here by a crash. It still refuses to start while old backends remain.
    rmSync(this.pidFile, { force: true });
    const options = `-p ${port} -h ${HOST} -c unix_socket_directories=`;
    this.run("pg_ctl", "start", "--wait", "-D", this.data, "-l", "postgres.log", "-o", options);
  }

  private run(program: string, ...args: string[]): void {
    const { status, stderr, error } = this.spawn(program, args);
    if (status === 0) return;
    throw new AppError(
      "not_configured",
      `The embedded Postgres failed (${error?.message ?? stderr.trim()}). Its files and log are in ${this.folder}. To use another server, set DATABASE_URL.`,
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
