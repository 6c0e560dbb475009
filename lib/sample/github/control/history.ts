import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { git, resolveCommit } from "@/lib/sample/github/git";
import type { Repo } from "@/lib/sample/github/state";

/** Path to content. Null deletes the file; a path left out stays as it was. */
export type FileMap = Record<string, string | Uint8Array | { symlink: string } | { executable: string } | null>;

export interface Change {
  files: FileMap;
  message?: string;
}

const FIRST_COMMIT_SECONDS = Date.UTC(2026, 0, 5, 9) / 1000;
const SCRATCH_REF = "refs/scratch";

export async function initBare(gitDir: string, defaultBranch: string): Promise<void> {
  await rm(gitDir, { recursive: true, force: true });
  await mkdir(gitDir, { recursive: true });
  await git(gitDir, ["init", "--bare", "--template=", `--initial-branch=${defaultBranch}`]);
}

/** Makes a commit that no ref points to yet. */
export async function writeCommit(
  gitDir: string,
  repo: Repo,
  { files, message, parent, author }: Required<Change> & { parent: string | null; author: string },
): Promise<string> {
  const stream = [
    `commit ${SCRATCH_REF}\nmark :1\ncommitter ${author} <${emailOf(author)}> ${nextDate(repo)}\n`,
    ...data(`${message}\n`),
    parent ? `from ${parent}\n` : "",
    ...Object.entries(files).flatMap(([file, content]) => fileCommand(file, content)),
    `\nget-mark :1\nreset ${SCRATCH_REF}\nfrom ${"0".repeat(40)}\n`,
  ];
  const input = Buffer.concat(stream.map((part) => Buffer.from(part)));
  // Unpacking would take a second process.
  return git(gitDir, ["-c", "fastimport.unpackLimit=0", "-c", "core.fsync=none", "fast-import", "--quiet"], { input });
}

/** Runs a merge or a rebase on a checkout of `start`, and gives the commit that it ends on. A conflict throws. */
export async function rewrite(
  gitDir: string,
  repo: Repo,
  { start, args, author }: { start: string; args: string[]; author: string },
): Promise<string> {
  const date = nextDate(repo);
  const identity = ["-c", `user.name=${author}`, "-c", `user.email=${emailOf(author)}`, "-c", "maintenance.auto=false"];
  const checkout = await mkdtemp(path.join(tmpdir(), "stand-in-checkout-"));
  try {
    await git(gitDir, ["worktree", "add", "--detach", checkout, start]);
    await git(checkout, [...identity, ...args], { env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } });
    return await resolveCommit(checkout, "HEAD");
  } finally {
    await rm(checkout, { recursive: true, force: true });
    await git(gitDir, ["worktree", "prune"]);
  }
}

function fileCommand(file: string, content: FileMap[string]): (string | Uint8Array)[] {
  const quoted = `"${file.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  if (content === null) return [`D ${quoted}\n`];
  if (typeof content === "string" || content instanceof Uint8Array)
    return [`M 100644 inline ${quoted}\n`, ...data(content)];
  if ("symlink" in content) return [`M 120000 inline ${quoted}\n`, ...data(content.symlink)];
  return [`M 100755 inline ${quoted}\n`, ...data(content.executable)];
}

function data(content: string | Uint8Array): (string | Uint8Array)[] {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}

function nextDate(repo: Repo): string {
  return `${FIRST_COMMIT_SECONDS + 3600 * repo.commitsMade++} +0000`;
}

function emailOf(login: string): string {
  return `${login}@example.invalid`;
}
