import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { git, gitLookup, type GitContext } from "./git-process";
import { initStore, storeAt, withIndex } from "./object-store";

const UNUSED_WORKTREE_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * One repository's bare clone and worktrees. Processes share it without a lock, and a killed one leaves nothing in the
 * way: packs, refs and folders all appear by one atomic rename, and none ever changes.
 */
export class CachedClone {
  readonly store: GitContext;

  private constructor(private readonly dir: string) {
    this.store = storeAt(join(dir, "clone.git"));
  }

  static async open(cacheDir: string): Promise<CachedClone> {
    const clone = new CachedClone(resolve(cacheDir));
    await createOnce(clone.store.cwd, async (gitDir) => {
      await initStore(gitDir);
      await mkdir(join(gitDir, "refs/kept"));
    });
    return clone;
  }

  /** Of these commits, the ones that are not here. */
  async missing(shas: string[]): Promise<string[]> {
    const missing: string[] = [];
    for (const sha of new Set(shas)) {
      if (existsSync(this.refOf(sha))) continue;
      if (!(await gitLookup(this.store, ["rev-parse", "--quiet", "--verify", `${sha}^{commit}`]))) missing.push(sha);
    }
    return missing;
  }

  /** Keeps commits through force-pushes and garbage collection. `git update-ref` could die holding the ref's lock. */
  async keep(shas: string[]): Promise<void> {
    for (const sha of shas) {
      if (existsSync(this.refOf(sha))) continue;
      const draft = join(this.store.cwd, `ref-${randomUUID()}`);
      await writeFile(draft, `${sha}\n`);
      await rename(draft, this.refOf(sha));
    }
  }

  /** Git decides whether it is time, and then works in the background. A failure costs only disk space. */
  async compact(): Promise<void> {
    await git({ ...this.store, config: { "gc.packRefs": "false" } }, ["gc", "--auto", "--quiet"]).catch(() => {});
  }

  async worktree(sha: string): Promise<string> {
    const path = join(this.dir, "worktrees", sha);
    await createOnce(path, async (draft) => {
      await withIndex(this.store, sha, ({ env }) =>
        git({ cwd: draft, env: { ...env, GIT_WORK_TREE: draft }, config: { "core.symlinks": "false" } }, [
          "checkout-index",
          "--all",
          "--force",
        ]),
      );
    });
    await utimes(path, new Date(), new Date());
    await removeUnused(dirname(path));
    return path;
  }

  private refOf(sha: string): string {
    return join(this.store.cwd, "refs/kept", sha);
  }
}

/** The folder appears whole or not at all. Of several makers the first wins. */
async function createOnce(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = await mkdtemp(`${path}.draft-`);
  try {
    await fill(draft);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(path)) throw error;
  }
}

async function removeUnused(worktrees: string): Promise<void> {
  for (const name of await readdir(worktrees)) {
    const path = join(worktrees, name);
    const discarded = join(worktrees, `discarded-${randomUUID()}`);
    try {
      if (Date.now() - (await stat(path)).mtimeMs < UNUSED_WORKTREE_MS) continue;
      await rename(path, discarded);
    } catch {
      continue; // Another process moved it first.
    }
    await rm(discarded, { recursive: true, force: true });
  }
}
