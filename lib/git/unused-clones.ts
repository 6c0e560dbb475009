import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import path from "node:path";
import { entriesOf } from "@/lib/config/folders";
import { cloneDir } from "./clone-dir";

/** Opening a clone marks its folder as modified. */
export async function clonesUnusedSince(cutoff: Date): Promise<string[]> {
  const parent = path.dirname(cloneDir());
  const clones = existsSync(parent) ? await entriesOf(parent) : [];
  return clones.filter(({ stats }) => stats.mtime < cutoff).map((clone) => clone.path);
}

/** Moved aside first, so that nobody opens half a clone. Another worker on this data folder may get there first. */
export async function removeClone(folder: string): Promise<void> {
  const aside = path.join(path.dirname(folder), `removed-${randomUUID()}`);
  await rename(folder, aside).catch((error: unknown) => {
    if (existsSync(folder)) throw error;
  });
  await rm(aside, { recursive: true, force: true });
}
