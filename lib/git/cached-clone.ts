import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, utimes, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { git, type GitContext } from "./git-process";
import { initStore, storeAt } from "./object-store";

/** Every fetch brings one pack. Up to this many, `git gc --auto` would do nothing. */
const GIT_AUTO_PACK_LIMIT = 50;

/**
 * One repository's bare clone. Processes share it without a lock, and a killed one leaves nothing in the
 * way: packs, refs and folders all appear by one atomic rename, and none ever changes.
 */
export class CachedClone {
  readonly store: GitContext;

  private constructor(dir: string) {
    this.store = storeAt(join(dir, "clone.git"));
  }

  static async open(cacheDir: string): Promise<CachedClone> {
    const clone = new CachedClone(resolve(cacheDir));
    await createOnce(clone.store.cwd, async (gitDir) => {
      await initStore(gitDir);
      await mkdir(join(gitDir, "refs/kept"));
    });
    // The retention setting goes by this.
    await utimes(cacheDir, new Date(), new Date());
    return clone;
  }

  hasKept(shas: string[]): boolean {
    return shas.every((sha) => existsSync(this.refOf(sha)));
  }

  /** Of these commits, the ones that are not here. */
  async missing(shas: string[]): Promise<string[]> {
    const unkept = [...new Set(shas)].filter((sha) => !existsSync(this.refOf(sha)));
    if (unkept.length === 0) return [];
    const input = unkept.map((sha) => `${sha}^{commit}\n`).join("");
    const types = (await git(this.store, ["cat-file", "--batch-check=%(objecttype)"], { input })).split("\n");
    return unkept.filter((_, index) => types[index] !== "commit");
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

  /** Once there are many packs, git merges them in the background. A failure costs only disk space. */
  async compact(): Promise<void> {
    const files = await readdir(join(this.store.cwd, "objects/pack")).catch(() => []);
    if (files.filter((name) => name.endsWith(".pack")).length <= GIT_AUTO_PACK_LIMIT) return;
    await git({ ...this.store, config: { "gc.packRefs": "false" } }, ["gc", "--auto", "--quiet"]).catch(() => {});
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
