import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { homeDir } from "@/lib/config/home";

const recordSchema = z.object({ url: z.url(), pid: z.number() });
export type InstanceRecord = z.infer<typeof recordSchema>;

const recordFile = (): string => path.join(homeDir(), "instance.json");

/** Where the instance on this data folder was last started. It outlives `kill -9`, so it is no proof that one runs. */
export function readInstanceRecord(): InstanceRecord | null {
  return existsSync(recordFile()) ? recordSchema.parse(JSON.parse(readFileSync(recordFile(), "utf8"))) : null;
}

export function writeInstanceRecord(record: InstanceRecord): void {
  writeFileSync(recordFile(), JSON.stringify(record));
}

export function removeInstanceRecord(): void {
  rmSync(recordFile(), { force: true });
}
