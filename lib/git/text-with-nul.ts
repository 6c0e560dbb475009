import { LRUCache } from "lru-cache";
import { groupBy, loadOnce } from "@/lib/util/collections";
import { git, GitError, splitRecords, type GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import { isBinary, SAMPLE_BYTES } from "./text";

const TIME_LIMIT_MS = 10_000;
/** Not worth a look for text to search. Whether a changed one is reviewed goes by its content. */
const MEDIA =
  /\.(png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|eot|mp[34]|webm|mov|wav|zip|t?gz|jar|wasm|dll|exe|so)$/i;

/** Cached by commit, since many pull requests have the same base. */
const byCommit = new LRUCache<string, Promise<string[]>>({ max: 100 });

/**
 * The text files of a commit that git's search passes over: those in UTF-16, or with a stray NUL. None if the tree is too
 * large to go through in time, or lacks some contents, since the other files must stay searchable.
 */
export function findTextWithNul(store: GitContext, commit: string, blobs: Map<string, string>): Promise<string[]> {
  return loadOnce(byCommit, `${store.cwd} ${commit}`, () => find(store, commit, blobs).catch(() => []));
}

async function find(store: GitContext, commit: string, blobs: Map<string, string>): Promise<string[]> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const searched = await filesWithLines(store, commit, ["-I"], [], signal);
  const others = [...blobs.keys()].filter((path) => !searched.has(path) && !MEDIA.test(path));
  const byBlob = groupBy(others, (path) => blobs.get(path) ?? "");
  const found: string[] = [];
  for await (const [blob, bytes] of readBlobs(store, [...byBlob.keys()], SAMPLE_BYTES, signal))
    if (bytes.includes(0) && !isBinary(bytes)) found.push(...(byBlob.get(blob) ?? []));
  return found;
}

/** The paths that git's search would look at with these options. */
export async function filesWithLines(
  store: GitContext,
  commit: string,
  options: string[],
  pathspecs: string[],
  signal?: AbortSignal,
): Promise<Set<string>> {
  const args = ["grep", "-z", "--files-with-matches", ...options, "-e", "", commit, "--", ...pathspecs];
  const listing = await git(store, args, { signal }).catch((error: unknown) => {
    if (error instanceof GitError && error.exitCode === 1) return "";
    throw error;
  });
  return new Set(splitRecords(listing).map((name) => name.slice(commit.length + 1)));
}
