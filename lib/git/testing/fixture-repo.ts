import { execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { homeDir } from "@/lib/config/home";
import type { GitRemote } from "@/lib/github/types";

/** Null deletes the file. */
export type FixtureFiles = Record<string, string | Buffer | { symlink: string } | { executable: string } | null>;

const FIRST_COMMIT_SECONDS = Date.UTC(2024, 0, 1) / 1000;
/** Or every commit starts a second process. */
const NO_UPKEEP = ["-c", "maintenance.auto=false"];

/** A folder that is removed when the running test ends. */
export function temporaryDir(): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "fixture-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A folder that the tests of one file can share. It goes with that file's data folder. */
export function sharedDir(): string {
  return realpathSync(mkdtempSync(join(homeDir(), "fixture-")));
}

/** A repository on `main`, which lasts as long as `dir`. With `files`, they are its first commit. */
export function fixtureRepo(files?: FixtureFiles, dir: string = temporaryDir()): FixtureRepo {
  // All that git needs, without a process. Starting one costs more than what most tests do.
  for (const folder of ["objects", "refs"]) mkdirSync(join(dir, ".git", folder), { recursive: true });
  writeFileSync(join(dir, ".git/HEAD"), "ref: refs/heads/main\n");
  const repo = new FixtureRepo(dir);
  if (files) repo.commit(files, "Start");
  return repo;
}

/** Drives real git, with no user config and a clock of its own, so the same steps give the same commit ids. */
export class FixtureRepo {
  private clock = FIRST_COMMIT_SECONDS;

  constructor(readonly dir: string) {}

  get remote(): GitRemote {
    return { url: this.dir, authHeader: null };
  }

  git(...args: string[]): string {
    const env = { ...process.env };
    for (const name of Object.keys(env)) if (name.startsWith("GIT_")) delete env[name];
    for (const role of ["AUTHOR", "COMMITTER"]) {
      env[`GIT_${role}_NAME`] = "sample-author";
      env[`GIT_${role}_EMAIL`] = "sample-author@example.com";
      env[`GIT_${role}_DATE`] = `${this.clock} +0000`;
    }
    Object.assign(env, { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" });
    return execFileSync("git", [...NO_UPKEEP, ...args], { cwd: this.dir, env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** For the running test to change. */
  copy(): FixtureRepo {
    const copy = new FixtureRepo(temporaryDir());
    cpSync(this.dir, copy.dir, { recursive: true });
    copy.clock = this.clock;
    return copy;
  }

  /** Changes the work tree only. */
  write(files: FixtureFiles): void {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.dir, name);
      rmSync(path, { recursive: true, force: true });
      if (content === null) continue;
      mkdirSync(dirname(path), { recursive: true });
      if (typeof content === "string" || Buffer.isBuffer(content)) writeFileSync(path, content);
      else if ("symlink" in content) symlinkSync(content.symlink, path);
      else {
        writeFileSync(path, content.executable);
        chmodSync(path, 0o755);
      }
    }
  }

  /** Commits these files and any other uncommitted work. Like the other steps, it returns the new commit's id. */
  commit(files: FixtureFiles, message: string = "Change files"): string {
    this.write(files);
    this.git("add", "--all", "--force");
    this.clock += 60;
    const summary = this.git("-c", "core.abbrev=no", "commit", "--allow-empty", "--message", message);
    return /([0-9a-f]{40,})\]/.exec(summary)![1];
  }

  rename(from: string, to: string): string {
    mkdirSync(dirname(join(this.dir, to)), { recursive: true });
    renameSync(join(this.dir, from), join(this.dir, to));
    return this.commit({}, `Rename ${from}`);
  }

  /** Creates the branch at the current commit and switches to it. */
  branch(name: string): void {
    this.git("switch", "--quiet", "--create", name);
  }

  switchTo(name: string): void {
    this.git("switch", "--quiet", name);
  }

  merge(branch: string): string {
    return this.step("merge", "--quiet", "--no-ff", "--no-edit", branch);
  }

  rebase(onto: string): string {
    return this.step("rebase", "--quiet", onto);
  }

  /** Points `refs/pull/N/head` at a commit, as a push to a pull request does. */
  pushPull(number: number, ref: string = "HEAD"): string {
    this.git("update-ref", `refs/pull/${number}/head`, ref);
    return this.sha(ref);
  }

  sha(ref: string = "HEAD"): string {
    return this.git("rev-parse", ref);
  }

  private step(...args: string[]): string {
    this.clock += 60;
    this.git(...args);
    return this.sha();
  }
}
