import { mkdir, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { AppError } from "@/lib/app-error";
import { withTemporaryFolder } from "@/lib/config/folders";
import { ByteReader } from "./byte-reader";
import { git, streamGit, type GitContext } from "./git-process";

/**
 * Every read goes through a bare repository of our own making. It has no work tree, an unborn HEAD and only our config,
 * so git finds no attribute, filter, diff driver or hook that a user or a pull request wrote.
 */
export function storeAt(gitDir: string): GitContext {
  return { cwd: gitDir, env: { GIT_DIR: gitDir } };
}

export const PARTIAL_REMOTE = "origin";

/**
 * Tells git that the store may lack file contents. Only fetching and garbage collection are told: any other command would
 * fetch what it lacks by itself, an object at a time. Fetches take their filter from here, and write no config.
 */
export function asPartial(store: GitContext): GitContext {
  const remote = `remote.${PARTIAL_REMOTE}`;
  return {
    ...store,
    env: { ...store.env, GIT_NO_LAZY_FETCH: "1" },
    config: { ...store.config, [`${remote}.promisor`]: "true", [`${remote}.partialCloneFilter`]: "blob:none" },
  };
}

/** Written by hand: `git init` costs a process, copies templates and picks a ref format that varies by version. */
export async function initStore(gitDir: string, objectFormat: string = "sha1"): Promise<void> {
  await Promise.all(
    ["objects/info", "refs", "info"].map((dir) =>
      mkdir(join(/* turbopackIgnore: true */ gitDir, dir), { recursive: true }),
    ),
  );
  const config = `[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nobjectformat = ${objectFormat}\n`;
  await Promise.all([
    writeFile(join(gitDir, "HEAD"), "ref: refs/heads/unborn\n"),
    writeFile(join(gitDir, "config"), config),
    writeFile(join(gitDir, "info/attributes"), "* -text -ident -filter -working-tree-encoding\n"),
  ]);
}

/** Runs `work` with a commit's tree loaded into an index that nobody else uses. */
export function withIndex<T>(store: GitContext, commit: string, work: (indexed: GitContext) => Promise<T>): Promise<T> {
  return withTemporaryFolder(join(tmpdir(), "control-center-index-"), async (dir) => {
    const indexed = { ...store, env: { ...store.env, GIT_INDEX_FILE: join(dir, "index") } };
    await git(indexed, ["read-tree", commit]);
    return work(indexed);
  });
}

const SMALL_BLOB_BYTES = 64 * 1024;
/**
 * A cache. The checks and agents of a review read the same few files, and starting git costs more than reading them.
 */
const smallBlobs = new LRUCache<string, Buffer>({
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: (bytes, key) => bytes.length + key.length,
});

/** Yields each distinct blob, cut to `maxBytes`, from at most one git process. */
export async function* readBlobs(
  store: GitContext,
  ids: string[],
  maxBytes: number = Infinity,
  signal?: AbortSignal,
): AsyncGenerator<[id: string, bytes: Buffer]> {
  signal?.throwIfAborted();
  const keyOf = (id: string): string => `${store.cwd} ${id}`;
  const blobs = [...new Set(ids)].map((id) => ({ id, known: smallBlobs.get(keyOf(id)) }));
  const input = blobs.flatMap(({ id, known }) => (known ? [] : `${id}\n`)).join("");
  // Git starts at the first read.
  const reader = new ByteReader(streamGit(store, ["cat-file", "--batch=%(objectsize)", "--buffer"], { input, signal }));

  async function readNext(id: string): Promise<Buffer> {
    const size = Number((await reader.until("\n")) ?? NaN);
    if (Number.isNaN(size)) throw missingObjects();
    const isSmall = size <= SMALL_BLOB_BYTES;
    const bytes = await reader.take(size, isSmall ? size : maxBytes);
    await reader.take(1);
    if (isSmall) smallBlobs.set(keyOf(id), bytes);
    return bytes;
  }

  try {
    for (const { id, known } of blobs) yield [id, (known ?? (await readNext(id))).subarray(0, maxBytes)];
  } finally {
    await reader.close();
  }
}

/** Of these objects, the ones that the store lacks. */
export async function absentFrom(store: GitContext, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const input = ids.map((id) => `${id}\n`).join("");
  const answers = (await git(store, ["cat-file", "--batch-check=%(objecttype)"], { input })).split("\n");
  return ids.filter((_, index) => answers[index]?.endsWith(" missing"));
}

export function missingObjects(): AppError {
  return new AppError(
    "not_found",
    "The repository lacks some file contents, as a partial clone does. Use a clone made without --filter.",
  );
}
