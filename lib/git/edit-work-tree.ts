import { lstat, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { AppError } from "@/lib/app-error";
import { withTemporaryFolder } from "@/lib/config/folders";
import type { Checkout } from "@/lib/ports/checkout";
import { git, GitError } from "./git-process";
import { toRepoPath } from "./repo-path";

/** Null where there is no such file. */
type Contents = Buffer | null;

/**
 * Makes edits that were written for the checkout's head, all or none, and leaves the index alone. A file that differs from
 * the head by now is merged, so whatever else was done to it stays. Throws `conflict` where that is not possible.
 *
 * @param edits whole files by path; null removes one
 * @returns the paths that had to be merged
 */
export async function editWorkTree(
  root: string,
  checkout: Checkout,
  edits: Record<string, string | null>,
): Promise<string[]> {
  const planned = [];
  for (const [named, text] of Object.entries(edits)) {
    const path = toRepoPath(named);
    const bytes = await checkout.readBytes(path, "head");
    const now = await readInside(root, path);
    // As with `core.autocrlf`, which gives the work tree other line endings than git holds.
    const asHere = bytes && now?.includes("\r\n") && !bytes.includes(13) ? withCrlf : (it: Buffer): Buffer => it;
    const before = bytes && asHere(Buffer.from(bytes));
    const wanted = text === null ? null : asHere(Buffer.from(text));
    const isMerged = !same(now, before) && !same(now, wanted);
    planned.push({ path, now, isMerged, next: isMerged ? await merge(path, now, before, wanted) : wanted });
  }
  for (const { path, now } of planned) if (!same(now, await readInside(root, path))) throw changedMeanwhile(path);
  for (const { path, next } of planned) {
    const file = join(root, path);
    if (next === null) await rm(file, { force: true });
    else {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, next);
    }
  }
  return planned.filter(({ isMerged }) => isMerged).map(({ path }) => path);
}

/** Never through a symlink, which could lead anywhere. */
async function readInside(root: string, path: string): Promise<Contents> {
  const parts = path.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const stats = await lstat(join(root, ...parts.slice(0, depth))).catch((error: NodeJS.ErrnoException) =>
      error.code === "ENOENT" ? null : Promise.reject(error),
    );
    if (!stats) return null;
    if (!(depth === parts.length ? stats.isFile() : stats.isDirectory()))
      throw new AppError("conflict", `${path} is not an ordinary file in the work tree.`);
  }
  return readFile(join(root, path));
}

function merge(path: string, now: Contents, before: Contents, wanted: Contents): Promise<Buffer> {
  if (!now || !before || !wanted) throw changedMeanwhile(path);
  return withTemporaryFolder(join(tmpdir(), "control-center-merge-"), async (cwd) => {
    const versions = { now, before, wanted };
    for (const [name, bytes] of Object.entries(versions)) await writeFile(join(cwd, name), bytes);
    await git({ cwd }, ["merge-file", "--quiet", ...Object.keys(versions)]).catch((error: unknown) => {
      throw error instanceof GitError ? changedMeanwhile(path) : error;
    });
    return readFile(join(cwd, "now"));
  });
}

function same(a: Contents, b: Contents): boolean {
  return a && b ? a.equals(b) : a === b;
}

function withCrlf(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1");
}

function changedMeanwhile(path: string): AppError {
  return new AppError("conflict", `${path} has another edit in the same place, which the review did not see.`);
}
