import { LRUCache } from "lru-cache";
import { AppError } from "@/lib/app-error";
import type { GitRemote } from "@/lib/github/types";
import type { Checkout, Commits } from "@/lib/ports/checkout";
import { shortSha } from "@/lib/util/format";
import { CachedClone } from "./cached-clone";
import { GitCheckout } from "./git-checkout";
import { gitLookup } from "./git-process";
import { fetchObjects, fetchWithBranch, readBranchTip, readDefaultBranch, type Connection } from "./remote";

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
}

export interface RemoteCheckoutOptions {
  cacheDir: string;
  /** Called only if a commit has to be fetched. */
  remote: () => Promise<GitRemote>;
  commits: Commits;
}

/** Fetches a pull request's head and its base branch's tip, and keeps them for later passes to compare against. */
export async function fetchPull(pull: PullToFetch): Promise<Commits> {
  const { cacheDir, remote, number, headSha, baseRef, signal } = pull;
  assertCommitIds([headSha]);
  const clone = await CachedClone.open(cacheDir);
  const connection = { store: clone.store, remote, signal };
  const headRef = `refs/pull/${number}/head`;
  const isNew = !pull.baseSha && !clone.hasKept([headSha]);
  const fetchedTip = isNew
    ? await inTurn(clone.store.cwd, signal, () => fetchWithBranch(connection, baseRef, headRef))
    : null;
  const baseSha = pull.baseSha ?? fetchedTip ?? (await readBranchTip(connection, baseRef));
  if (!baseSha) {
    throw new AppError("not_found", `The base branch ${baseRef} no longer exists. Give the pull request another base.`);
  }
  await obtain(clone, connection, [headSha, baseSha], fetchedTip ? [] : [headRef, `refs/heads/${baseRef}`]);
  const mergeBaseSha = await gitLookup(clone.store, ["merge-base", baseSha, headSha]);
  if (!mergeBaseSha) {
    throw new AppError("invalid", `The pull request shares no history with ${baseRef}. Rebase it onto that branch.`);
  }
  await clone.keep([mergeBaseSha]);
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
  await obtain(clone, connection, [tip.sha], [`refs/heads/${tip.branch}`]);
  return { branch: tip.branch, commits: { headSha: tip.sha, baseSha: tip.sha, mergeBaseSha: tip.sha } };
}

/** Commits never change, so calls that come close together, such as a preview's, read the diff and the trees once. */
const recent = new LRUCache<string, Checkout>({ max: 4, ttl: 60_000, ttlAutopurge: true });

export async function openRemoteCheckout({ cacheDir, remote, commits }: RemoteCheckoutOptions): Promise<Checkout> {
  const shas = [commits.headSha, commits.baseSha, commits.mergeBaseSha];
  assertCommitIds(shas);
  const clone = await CachedClone.open(cacheDir);
  if ((await clone.missing(shas)).length > 0) await obtain(clone, { store: clone.store, remote: await remote() }, shas);
  await clone.keep(shas);
  const key = [clone.store.cwd, ...shas].join(" ");
  const checkout = recent.get(key) ?? new GitCheckout(clone.store, commits);
  recent.set(key, checkout);
  return checkout;
}

/** Tries the refs first. They can lag or move, so whatever they did not bring is asked for by its id. */
async function obtain(clone: CachedClone, connection: Connection, shas: string[], refs: string[] = []): Promise<void> {
  if (clone.hasKept(shas)) return;
  await inTurn(clone.store.cwd, connection.signal, async () => {
    if (refs.length > 0 && !clone.hasKept(shas)) await fetchObjects(connection, refs);
    const missing = await clone.missing(shas);
    if (missing.length > 0) await fetchObjects(connection, missing);
    const [lost] = await clone.missing(missing);
    if (lost) {
      throw new AppError(
        "not_found",
        `Commit ${shortSha(lost)} is not in ${connection.remote.url}. A force-push may have replaced it: review the pull request again.`,
      );
    }
    await clone.keep(shas);
  });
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
