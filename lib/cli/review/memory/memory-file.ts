import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { entriesOf } from "@/lib/config/folders";
import { homeDir } from "@/lib/config/home";
import type { UserRepository } from "@/lib/git/user-repository";
import { agentOutcomeSchema, assignmentSchema } from "@/lib/review/agent-run";
import { ledgerSchema } from "@/lib/review/ledger-schema";
import { passPlanSchema } from "@/lib/review/plan";
import { parseJson } from "@/lib/util/parse-json";
import { stableId } from "@/lib/util/stable-id";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** A branch's last review. An added field needs a default; any other change needs a new version. */
const memorySchema = z.object({
  version: z.literal(1),
  /** A hash of each thing that the review rests on, by its name. */
  terms: z.record(z.string(), z.string()),
  number: z.number().int(),
  commits: z.object({ headSha: z.hex(), baseSha: z.hex(), mergeBaseSha: z.hex() }),
  tree: z.string(),
  /** Whether the head is uncommitted work, which lies in a pack beside this file. */
  packed: z.boolean(),
  plan: passPlanSchema,
  agentRuns: z.array(
    z.object({
      id: z.string(),
      agent: z.string(),
      assignment: assignmentSchema,
      outcome: agentOutcomeSchema.nullable(),
      turns: z.number(),
    }),
  ),
  ledger: ledgerSchema,
  walkthrough: z.string().nullable(),
  /** These say what is dismissed now. The ledger says what was when the review ran. */
  dismissals: z.array(z.object({ id: z.string(), reason: z.string().nullable() })),
});
export type Memory = z.infer<typeof memorySchema>;

/** For remembered reviews and saved patches. */
export async function localFolder(): Promise<string> {
  const folder = join(homeDir(), "local-reviews");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export async function memoryFile({ commonDir }: UserRepository, ...key: string[]): Promise<string> {
  return join(await localFolder(), `${stableId(commonDir)}-${stableId(...key)}.json`);
}

/** Those of every branch. */
export async function memoryFilesOf({ commonDir }: UserRepository): Promise<string[]> {
  const paths = (await entriesOf(await localFolder())).map(({ path }) => path);
  return paths.filter((path) => basename(path).startsWith(stableId(commonDir)) && path.endsWith(".json"));
}

export function packFile(file: string, headSha: string): string {
  return `${file}.${headSha}.pack`;
}

/** Null where there is none. One that cannot be understood is set aside, and `onNote` is told. */
export async function readMemory(file: string, onNote: (note: string) => void): Promise<Memory | null> {
  const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? null : Promise.reject(error),
  );
  if (text === null) return null;
  const { data } = memorySchema.safeParse(parseJson(text));
  if (data) return data;
  await rename(file, `${file}.damaged`);
  onNote(`A remembered review is damaged, or from another release. It was set aside as ${file}.damaged.`);
  return null;
}

export function writeMemory(file: string, memory: Memory): Promise<void> {
  return writeWhole(file, JSON.stringify(memorySchema.parse(memory)));
}

/** A reader sees all of the old file or all of the new. */
export async function writeWhole(file: string, contents: string | AsyncIterable<Buffer>): Promise<void> {
  const draft = `${file}.${randomUUID()}.draft`;
  try {
    await writeFile(draft, contents, { mode: 0o600 });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Removes whatever was not written for 30 days, and whatever else `isOutdated`. */
export async function prune(isOutdated: (path: string) => boolean = () => false): Promise<void> {
  for (const { path, stats } of await entriesOf(await localFolder()))
    if (Date.now() - stats.mtimeMs > KEPT_MS || isOutdated(path)) await rm(path, { recursive: true, force: true });
}
