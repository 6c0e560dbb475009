import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { appendFile, mkdir, mkdtemp, readdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { git, GitError, type GitContext } from "./git-process";
import { absentFrom, asPartial, initStore, storeAt } from "./object-store";
import { removeClone } from "./unused-clones";

/** Every fetch brings one pack. Up to this many, `git gc --auto` would do nothing. */
const GIT_AUTO_PACK_LIMIT = 50;
/** Lists each pack and its size, so that a lost one is noticed without starting git. */
const PACK_RECORD = "known-packs";
const LAYOUT = ["HEAD", "config", "info/attributes", "objects", "refs/kept"];

/** By folder. Reviews that start together must not each replace a damaged clone. */
const opening = new Map<string, Promise<void>>();

/**
 * One repository's bare clone. Processes share it without a lock, and a killed one leaves nothing in the
 * way: packs, refs and folders all appear by one atomic rename, and none ever changes.
 *
 * A commit that is here has all its ancestors and their trees. Only a kept one is sure to have its files.
 */
export class CachedClone {
  readonly store: GitContext;

  private constructor(dir: string) {
    this.store = storeAt(join(dir, "clone.git"));
  }

  /** A damaged clone is emptied, so that whatever is needed of it is fetched again. */
  static async open(cacheDir: string): Promise<CachedClone> {
    const clone = new CachedClone(resolve(cacheDir));
    const { cwd } = clone.store;
    if (!opening.has(cwd))
      opening.set(
        cwd,
        clone.prepare().finally(() => opening.delete(cwd)),
      );
    await opening.get(cwd);
    // Retention uses this time to find unused clones.
    await utimes(cacheDir, new Date(), new Date());
    return clone;
  }

  hasKept(shas: string[]): boolean {
    return shas.every((sha) => existsSync(this.refOf(sha)));
  }

  /** Of these commits, the ones that are not here. */
  async missing(shas: string[]): Promise<string[]> {
    const asCommit = (sha: string): string => `${sha}^{commit}`;
    const unkept = this.unkept(shas);
    const absent = await absentFrom(this.store, unkept.map(asCommit));
    return unkept.filter((sha) => absent.includes(asCommit(sha)));
  }

  /** The blobs that are not here, of commits that are. */
  async missingFiles(shas: string[]): Promise<string[]> {
    const unkept = this.unkept(shas);
    if (unkept.length === 0) return [];
    const listing = await git(this.store, [
      "rev-list",
      "--objects",
      "--no-walk",
      "--quiet",
      "--missing=print",
      ...unkept,
    ]);
    return listing.match(/(?<=^\?)\w+/gm) ?? [];
  }

  /**
   * Records that these commits have their files, and keeps them through force-pushes and garbage collection.
   * `git update-ref` could die holding the ref's lock.
   */
  async keep(shas: string[]): Promise<void> {
    for (const sha of shas) {
      if (existsSync(this.refOf(sha))) continue;
      const draft = join(this.store.cwd, `ref-${randomUUID()}`);
      await writeFile(draft, `${sha}\n`);
      await rename(draft, this.refOf(sha));
    }
    const [known, packs] = await Promise.all([this.knownPacks(), this.packs()]);
    const added = packs.filter((pack) => !known?.includes(pack));
    if (known && added.length > 0) await appendFile(join(this.store.cwd, PACK_RECORD), added.join(""));
  }

  /** Once there are many packs, git merges them in the background. A failure costs only disk space. */
  async compact(): Promise<void> {
    const packs = (await this.packs()).flatMap((line) => /^[\w-]+(?=\.pack )/.exec(line) ?? []);
    if (packs.length <= GIT_AUTO_PACK_LIMIT) return;
    // Git drops an object that only a partial fetch's pack leads to, unless it is in such a pack itself.
    for (const pack of packs) await appendFile(join(this.store.cwd, "objects/pack", `${pack}.promisor`), "");
    const config = { "gc.packRefs": "false", "gc.pruneExpire": "never", "protocol.allow": "never" };
    await git(asPartial({ ...this.store, config }), ["gc", "--auto", "--quiet"]).catch(() => {});
  }

  private async prepare(): Promise<void> {
    const { cwd } = this.store;
    if (existsSync(cwd) && !(await this.isWhole())) await removeClone(cwd);
    await createOnce(cwd, async (gitDir) => {
      await layOut(gitDir);
      await writeFile(join(gitDir, PACK_RECORD), "");
    });
  }

  /**
   * Garbage collection also removes packs, so ask git whether the clone is really damaged. An intact clone is kept,
   * since GitHub may no longer have its commits.
   */
  private async isWhole(): Promise<boolean> {
    const { cwd } = this.store;
    if (!LAYOUT.every((name) => existsSync(join(cwd, name)))) await layOut(cwd);
    const [known, packs] = await Promise.all([this.knownPacks(), this.packs()]);
    if (known?.every((pack) => packs.includes(pack))) return true;
    try {
      const kept = await git(this.store, ["for-each-ref", "--format=%(objectname)", "refs/kept"]);
      if (kept === "") return false;
      for (const scope of ["--filter=blob:none", "--no-walk"])
        await git(this.store, ["rev-list", "--objects", "--quiet", scope, "--stdin"], { input: kept });
    } catch (error) {
      if (error instanceof GitError && error.exitCode !== null) return false;
      throw error;
    }
    await writeFile(join(cwd, PACK_RECORD), packs.join(""));
    return true;
  }

  /** The lines of the record; null when there is none. */
  private async knownPacks(): Promise<string[] | null> {
    const record = await readFile(join(this.store.cwd, PACK_RECORD), "utf8").catch(() => null);
    return record === null ? null : (record.match(/.+\n/g) ?? []);
  }

  /** A line for each file of each pack. */
  private async packs(): Promise<string[]> {
    const folder = join(this.store.cwd, "objects/pack");
    return (await readdir(folder).catch(() => []))
      .filter((name) => /^pack-\w+\.(pack|idx)$/.test(name))
      .map((name) => `${name} ${statSync(join(folder, name), { throwIfNoEntry: false })?.size}\n`);
  }

  private unkept(shas: string[]): string[] {
    return [...new Set(shas)].filter((sha) => !existsSync(this.refOf(sha)));
  }

  private refOf(sha: string): string {
    return join(this.store.cwd, "refs/kept", sha);
  }
}

async function layOut(gitDir: string): Promise<void> {
  await initStore(gitDir);
  await mkdir(join(gitDir, "refs/kept"), { recursive: true });
}

/** Creates the folder atomically. If several processes try at once, the first wins. */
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
