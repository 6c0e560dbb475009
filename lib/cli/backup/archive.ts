import { mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { homeDir } from "@/lib/config/home";

export const MANIFEST = "backup.json";
export const DUMP = "database.dump";
export const THIS_PLATFORM = `${process.platform}-${process.arch}`;

export const manifestSchema = z.object({
  version: z.string(),
  createdAt: z.string(),
  database: z.enum(["embedded", "external"]),
  platform: z.string(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Lends a private folder inside the data folder, from which a rename puts a thing in place whole. */
export async function withStagingFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(homeDir(), "staging-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
