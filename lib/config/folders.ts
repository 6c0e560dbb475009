import type { Stats } from "node:fs";
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";

/** Runs `work` with a new private folder whose path starts with `prefix`, and then removes the folder. */
export async function withTemporaryFolder<T>(prefix: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(prefix);
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Leaves out whatever another process removes meanwhile. */
export async function entriesOf(folder: string): Promise<{ path: string; stats: Stats }[]> {
  const entries = [];
  for (const name of await readdir(folder)) {
    const path = join(/* turbopackIgnore: true */ folder, name);
    const stats = await stat(path).catch(() => null);
    if (stats) entries.push({ path, stats });
  }
  return entries;
}
