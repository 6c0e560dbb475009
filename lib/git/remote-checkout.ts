import { LRUCache } from "lru-cache";
import { AppError } from "@/lib/app-error";
import type { GitRemote } from "@/lib/github/types";
import type { Checkout, Commits } from "@/lib/ports/checkout";
import { shortSha } from "@/lib/util/format";
import { CachedClone } from "./cached-clone";
import type { OnFetchProgress } from "./fetch-progress";
import { GitCheckout } from "./git-checkout";
import { gitLookup } from "./git-process";
import { absentFrom } from "./object-store";
import { fetchBlobs, fetchCommits, fetchWithBranch, readBranchTip, readDefaultBranch, type Connection } from "./remote";

export interface PullToFetch {
  /** The folder for this one repository. It can be deleted at any time that no review is running. */
  cacheDir: string;
  remote: GitRemote;
  number: number;
  headSha: string;
  baseRef: string;
  /** In place of the branch's tip, which holds the whole of a merged pull request. */
  baseSha?: string | null;
  signal?: AbortSignal;
  onProgress?: OnFetchProgress;
}

export interface RemoteCheckoutOptions {
  cacheDir: string;
  /** Called each time that something has to be fetched, which for a file's history may be long after the opening. */
  remote: () => Promise<GitRemote>;
  commits: Commits;
  /** Of the opening only. */
  onProgress?: OnFetchProgress;
}

type Connect = () => Promise<Connection>;

/** Fetches a pull request's head and its base branch's tip, and keeps them for later passes to compare against. */
export async function fetchPull(pull: PullToFetch): Promise<Commits> {
  const { cacheDir, remote, number, headSha, baseRef, signal, onProgress } = pull;
  assertCommitIds([headSha]);
  const clone = await CachedClone.open(cacheDir);
  const connection = { store: clone.store, remote, signal, onProgress };
  const headRef = `refs/pull/${number}/head`;
  const isNew = !pull.baseSha && !clone.hasKept([headSha]);
  const fetchedTip = isNew
    ? await inTurn(clone.store.cwd, signal, () => fetchWithBranch(connection, baseRef, headRef))
    : null;
  const baseSha = pull.baseSha ?? fetchedTip ?? (await readBranchTip(connection, baseRef));
  if (!baseSha) {
    throw new AppError("not_found", `The base branch ${baseRef} no longer exists. Give the pull request another base.`);
  }
  await obtainCommits(clone, connection, [headSha, baseSha], fetchedTip ? [] : [headRef, `refs/heads/${baseRef}`]);
  const mergeBaseSha = await gitLookup(clone.store, ["merge-base", baseSha, headSha]);
  if (!mergeBaseSha) {
    throw new AppError("invalid", `The pull request shares no history with ${baseRef}. Rebase it onto that branch.`);
  }
  await obtainFiles(clone, async () => connection, [headSha, baseSha, mergeBaseSha], signal);
  return { headSha, baseSha, mergeBaseSha };
}

/** Fetches the default branch's tip. As the commits of a checkout, it is a change in which nothing changes. */
export async function fetchDefaultBranch({
  cacheDir,
  remote,
}: Pick<PullToFetch, "cacheDir" | "remote">): Promise<{ branch: string; commits: Commits }> {
  const clone = await CachedClone.open(cacheDir);
  const connection = { store: clone.store, remote };
  const tip = await readDefaultBranch(connection);
  if (!tip) throw new AppError("not_found", `${remote.url} has no commit yet.`);
  await obtainCommits(clone, connection, [tip.sha], [`refs/heads/${tip.branch}`]);
  await obtainFiles(clone, async () => connection, [tip.sha]);
  return { branch: tip.branch, commits: { headSha: tip.sha, baseSha: tip.sha, mergeBaseSha: tip.sha } };
}

/**
 * Fetches any two commits and their ancestors, without files, and gives their merge base: null if they share no history.
 * `openRemoteCheckout` then compares them.
 */
export async function fetchMergeBase(
  { cacheDir, remote }: Pick<RemoteCheckoutOptions, "cacheDir" | "remote">,
  base: string,
  head: string,
): Promise<string | null> {
  assertCommitIds([base, head]);
  const clone = await CachedClone.open(cacheDir);
  const missing = await clone.missing([head, base]);
  if (missing.length > 0) await obtainCommits(clone, { store: clone.store, remote: await remote() }, missing);
  return gitLookup(clone.store, ["merge-base", base, head]);
}

/** Commits never change, so calls that come close together, such as a preview's, read the diff and the trees once. */
const recent = new LRUCache<string, Checkout>({ max: 4, ttl: 60_000, ttlAutopurge: true });

export async function openRemoteCheckout({
  cacheDir,
  remote,
  commits,
  onProgress,
}: RemoteCheckoutOptions): Promise<Checkout> {
  const shas = [commits.headSha, commits.baseSha, commits.mergeBaseSha];
  assertCommitIds(shas);
  const clone = await CachedClone.open(cacheDir);
  const connect: Connect = async () => ({ store: clone.store, remote: await remote() });
  const connectAloud: Connect = async () => ({ ...(await connect()), onProgress });
  if ((await clone.missing(shas)).length > 0) await obtainCommits(clone, await connectAloud(), shas);
  await obtainFiles(clone, connectAloud, shas);
  const key = [clone.store.cwd, ...shas].join(" ");
  const checkout = recent.get(key) ?? new GitCheckout(clone.store, commits, (ids) => obtainBlobs(clone, connect, ids));
  recent.set(key, checkout);
  return checkout;
}

/** Tries the refs first. They can lag or move, so whatever they did not bring is asked for by its id. */
async function obtainCommits(
  clone: CachedClone,
  connection: Connection,
  shas: string[],
  refs: string[] = [],
): Promise<void> {
  if (clone.hasKept(shas)) return;
  await inTurn(clone.store.cwd, connection.signal, async () => {
    if (refs.length > 0 && !clone.hasKept(shas)) await fetchCommits(connection, refs);
    const missing = await clone.missing(shas);
    if (missing.length > 0) await fetchCommits(connection, missing);
    const [lost] = await clone.missing(missing);
    if (lost) {
      throw new AppError(
        "not_found",
        `Commit ${shortSha(lost)} is not in ${connection.remote.url}. A force-push may have replaced it: review the pull request again.`,
      );
    }
  });
}

/** Every file of these commits, since a search would pass over one that is not here. */
async function obtainFiles(clone: CachedClone, connect: Connect, shas: string[], signal?: AbortSignal): Promise<void> {
  if (clone.hasKept(shas)) return;
  await inTurn(clone.store.cwd, signal, async () => {
    const missing = await clone.missingFiles(shas);
    if (missing.length > 0) await fetchBlobs(await connect(), missing);
    await clone.keep(shas);
  });
  await clone.compact();
}

/** Earlier versions of files, for a walk of the history. */
async function obtainBlobs(clone: CachedClone, connect: Connect, ids: string[]): Promise<void> {
  const absent = await absentFrom(clone.store, [...new Set(ids)]);
  if (absent.length === 0) return;
  await inTurn(clone.store.cwd, undefined, async () =>
    fetchBlobs(await connect(), await absentFrom(clone.store, absent)),
  );
  await clone.compact();
}

const queues = new Map<string, Promise<unknown>>();

/** Parallel fetches are safe, but reviews that start together would each download the whole repository. */
function inTurn<Result>(key: string, signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
  signal?.throwIfAborted();
  const done = (queues.get(key) ?? Promise.resolve()).then(work);
  queues.set(key, Promise.allSettled([done]));
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    done.finally(() => signal?.removeEventListener("abort", abort)).then(resolve, reject);
  });
}

/** Commit ids are validated because they are used as file names and arguments. */
function assertCommitIds(shas: string[]): void {
  const bad = shas.find((sha) => !/^[0-9a-f]{40}$/.test(sha));
  if (bad !== undefined) throw new AppError("invalid", `${JSON.stringify(bad)} is not a full commit id.`);
}
