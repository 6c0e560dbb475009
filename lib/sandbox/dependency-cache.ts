import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmod, link, open, rm, utimes } from "node:fs/promises";
import { env } from "@/lib/config/env";
import { entriesOf } from "@/lib/config/folders";
import { READABLE, sandboxFolder } from "./input-folder";
import { MEGABYTE } from "./limits";

export interface CacheEntry {
  repository: string;
  /** Everything else that the contents depend on. */
  inputs: string[];
}

/**
 * Puts an entry's archive at `target`, from the cache or else from `build`, which writes that file. An entry is whole
 * before it has a name, and `target` is a hard link, so eviction takes nothing from a run in progress.
 */
export async function provideCached(
  { repository, inputs }: CacheEntry,
  target: string,
  build: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const cache = await sandboxFolder("cache");
  const entry = `${cache}/${digest([repository, ...inputs])}.tar`;
  if (await take(entry, target)) return;
  await withLock(`${await sandboxFolder("locks")}/${digest([repository])}`, signal, async () => {
    if (await take(entry, target)) return;
    await build();
    await chmod(target, READABLE);
    await link(target, entry);
    await evict(cache);
  });
}

function digest(parts: string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

async function take(entry: string, target: string): Promise<boolean> {
  try {
    await link(entry, target);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
  await utimes(target, new Date(), new Date());
  return true;
}

/** `flock` locks our own open file, so the kernel lets go when this process closes it or dies. */
async function withLock(file: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  const handle = await open(file, "w");
  try {
    const [exitCode] = await once(spawn("flock", ["0"], { stdio: [handle.fd, "ignore", "ignore"], signal }), "exit");
    if (exitCode !== 0) throw new Error(`Could not lock ${file}.`);
    await work();
  } finally {
    await handle.close();
  }
}

/** The least recently used go first. The newest stays whatever its size, or setup would run for every command. */
async function evict(cache: string): Promise<void> {
  const newestFirst = (await entriesOf(cache)).sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let room = env("CONTROL_CENTER_SANDBOX_CACHE_MB") * MEGABYTE;
  for (const [index, { path, stats }] of newestFirst.entries()) {
    room -= stats.size;
    if (room < 0 && index > 0) await rm(path, { force: true });
  }
}
