import path from "node:path";
import { z } from "zod";
import { withTemporaryFolder } from "@/lib/config/folders";
import { homeDir } from "@/lib/config/home";

export const MANIFEST = "backup.json";
export const DUMP = "database.dump";
export const THIS_PLATFORM = `${process.platform}-${process.arch}`;

export const manifestSchema = z.object({
  version: z.string(),
  createdAt: z.string(),
  database: z.enum(["embedded", "external"]),
  platform: z.string(),
  /** Whether the `secret` file in the backup is the key in use. CONTROL_CENTER_SECRET overrides it. */
  holdsKey: z.boolean(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/**
 * Runs `work` with a temporary private folder inside the data folder, so that a rename can move its contents into place
 * atomically.
 */
export function withStagingFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  return withTemporaryFolder(path.join(homeDir(), "staging-"), work);
}
