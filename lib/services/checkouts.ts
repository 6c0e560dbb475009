import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { loadEarlierPass } from "@/lib/db/earlier-pass";
import type { Repository } from "@/lib/db/generated/client";
import { cloneDir } from "@/lib/git/clone-dir";
import type { OnFetchProgress } from "@/lib/git/fetch-progress";
import { fetchDefaultBranch, fetchPull, openRemoteCheckout } from "@/lib/git/remote-checkout";
import type { GitRemote } from "@/lib/github/types";
import type { Checkout, Commits } from "@/lib/ports/checkout";
import type { EarlierPass } from "@/lib/ports/ports";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { followRepository } from "@/lib/services/renames/follow-repository";
import { knownRepository } from "@/lib/services/repositories";

interface Target {
  number: number;
  headSha: string;
  baseRef: string;
  baseSha?: string | null;
}

async function remoteOf(repository: Repository): Promise<GitRemote> {
  return (await gitHubFor(repository.workspaceId)).gitRemote(repository);
}

export async function fetchCommits(
  repository: Repository,
  { number, headSha, baseRef, baseSha }: Target,
  signal?: AbortSignal,
  onProgress?: OnFetchProgress,
): Promise<Commits> {
  return fetchPull({
    cacheDir: cloneDir(repository.id),
    remote: await remoteOf(repository),
    number,
    headSha,
    baseRef,
    baseSha,
    signal,
    onProgress,
  });
}

export function openAt(repository: Repository, commits: Commits, onProgress?: OnFetchProgress): Promise<Checkout> {
  return openRemoteCheckout({
    cacheDir: cloneDir(repository.id),
    remote: () => remoteOf(repository),
    commits,
    onProgress,
  });
}

/** The pull request as it is now. The caller has checked that it may be read. */
export async function checkoutOfPull(pullRequestId: string): Promise<Checkout> {
  const { repository, ...pull } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    include: { repository: true },
  });
  return openAt(repository, await fetchCommits(repository, pull));
}

/** The default branch as it is now. The caller has checked that it may be read. */
export async function checkoutOfRepository(repositoryId: string): Promise<{ branch: string; checkout: Checkout }> {
  const repository = await db().repository.findUniqueOrThrow({ where: { id: repositoryId } });
  const { branch, commits } = await fetchDefaultBranch({
    cacheDir: cloneDir(repositoryId),
    remote: await remoteOf(repository),
  });
  return { branch, checkout: await openAt(repository, commits) };
}

/** What a coder starts from: the default branch, as it was at the first use. */
export async function checkoutOfRun(runId: string): Promise<Checkout> {
  const { repository, baseSha } = await db().run.findUniqueOrThrow({
    where: { id: runId },
    select: { repository: true, baseSha: true },
  });
  if (!repository) throw new Error("The run has no repository.");
  if (baseSha) return openAt(repository, { headSha: baseSha, baseSha, mergeBaseSha: baseSha });
  // With no pull request to tell, a name that has passed to another repository would get the coder's branch.
  await followRepository(repository);
  const { branch, checkout } = await checkoutOfRepository(repository.id);
  await db().run.updateMany({
    where: { id: runId, baseSha: null },
    data: { baseRef: branch, baseSha: checkout.commits.headSha },
  });
  return checkoutOfRun(runId);
}

/** What a pass reviews. The first use fixes its base for good. The caller has checked that it may be read. */
export async function checkoutOfPass(
  passId: string,
  signal?: AbortSignal,
  onProgress?: OnFetchProgress,
): Promise<Checkout> {
  const { headSha, baseRef, baseSha, mergeBaseSha, space } = await db().pass.findUniqueOrThrow({
    where: { id: passId },
    omit: { plan: true, finalLedger: true },
    include: { space: { include: { pullRequest: { include: { repository: true } } } } },
  });
  const { repository, number } = space.pullRequest;
  if (baseSha && mergeBaseSha) return openAt(repository, { headSha, baseSha, mergeBaseSha }, onProgress);

  const data = await fetchCommits(repository, { number, headSha, baseRef, baseSha }, signal, onProgress);
  const { count } = await db().pass.updateMany({ where: { id: passId, mergeBaseSha: null }, data });
  return count > 0 ? openAt(repository, data) : checkoutOfPass(passId, signal, onProgress);
}

/** What the pass of this number builds on; without a number, what the next one would. */
export async function earlierPassOf(spaceId: string, number?: number): Promise<EarlierPass | null> {
  const earlier = await loadEarlierPass(db(), spaceId, number);
  return earlier && { ...earlier, checkout: () => checkoutOfPass(earlier.id) };
}

/** Two commits of one of the workspace's repositories, of which `base` is the merge base. */
export async function checkoutOfRange(
  workspaceId: string,
  fullName: string,
  base: string,
  head: string,
): Promise<Checkout> {
  const repository = await knownRepository(workspaceId, fullName);
  if (!repository) throw new AppError("not_found", `${fullName} is no longer in this workspace.`);
  return openAt(repository, { headSha: head, baseSha: base, mergeBaseSha: base });
}
