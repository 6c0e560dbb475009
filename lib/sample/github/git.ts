import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import type { RepoRef } from "@/lib/github/types";

interface GitOptions {
  input?: Uint8Array;
  env?: Record<string, string>;
}

export function gitDirOf(reposDir: string, repo: RepoRef): string {
  return path.resolve(reposDir, repo.owner.toLowerCase(), `${repo.name.toLowerCase()}.git`);
}

export function pullHeadRef(number: number): string {
  return `refs/pull/${number}/head`;
}

/** Runs git without this machine's configuration or environment, which would change SHAs and diffs. */
export async function gitBytes(cwd: string, args: string[], { input, env }: GitOptions = {}): Promise<Buffer> {
  const { PATH, SYSTEMROOT, NODE_ENV } = process.env;
  const running = promisify(execFile)("git", args, {
    cwd,
    encoding: "buffer",
    maxBuffer: 512 * 1024 * 1024,
    env: { PATH, SYSTEMROOT, NODE_ENV, GIT_CONFIG_NOSYSTEM: "1", GIT_LITERAL_PATHSPECS: "1", ...env },
  });
  // Git may exit without reading its input; the exit code tells the story.
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, "");
}

export function resolveCommit(gitDir: string, revision: string): Promise<string> {
  return git(gitDir, ["rev-parse", "--verify", `${revision}^{commit}`]);
}
