import { LRUCache } from "lru-cache";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { cloneDir } from "@/lib/git/clone-dir";
import { firstParentOf, replayChange } from "@/lib/git/replay-change";
import type { Checkout, Commits } from "@/lib/ports/checkout";
import { byPath, type ChangedFile } from "@/lib/review/diff";
import { checkoutOfPass, fetchCommits, openAt } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { findPull, pullAddressSchema, type FoundPull } from "@/lib/services/pulls/find-pull";
import type { Caller } from "@/lib/services/use-case";
import { loadOnce } from "@/lib/util/collections";
import { shortSha } from "@/lib/util/format";
import { findPass } from "./find-pass";

const shaSchema = z.string().regex(/^[0-9a-f]{40}$/, "That is not a full commit id.");

/** What a pass reviewed, or a pull request as it is at one commit: whole, or what changed since another or since its parent. */
export const diffSourceSchema = z.union([
  z.object({ passId: z.string() }),
  pullAddressSchema.extend({ headSha: shaSchema, since: shaSchema.or(z.literal("parent")).optional() }),
]);
export type DiffSource = z.infer<typeof diffSourceSchema>;

/** The two commits that a diff shows. A line number is true only for the commit that it was counted in. */
export interface ShownCommits {
  /** Lines of the `head` side are counted in this one. */
  headSha: string;
  /**
   * Null for the whole pull request, whose `base` side is the merge base. Otherwise only what changed after this commit, or
   * after the head's `parent`, is shown, and no finding, thread or comment has its place on the `base` side.
   */
  since: string | null;
}

export interface ComparedFile extends ChangedFile {
  /** The base branch changed the same lines meanwhile, so its changes could not all be left out. */
  hasUpstream?: true;
}

/** The whole pull request at the shown commit, whatever that is compared with. Throws unless the caller's workspace has it. */
export async function checkoutOfSource(caller: Caller, source: DiffSource): Promise<Checkout> {
  if ("passId" in source) {
    await findPass(caller, source.passId);
    return checkoutOfPass(source.passId);
  }
  const pull = await findPull(caller, source);
  return openAt(pull.repository, await commitsAt(pull, source.headSha));
}

/** The files that the source shows. What a rebase or a merge brought in from the base branch is left out. */
export async function changesOfSource(caller: Caller, source: DiffSource): Promise<ComparedFile[]> {
  const whole = await checkoutOfSource(caller, source);
  if ("passId" in source || !source.since) return whole.changes();

  const pull = await findPull(caller, source);
  const cacheDir = cloneDir(pull.repositoryId);
  const since = source.since === "parent" ? await firstParentOf(cacheDir, source.headSha) : source.since;
  const { sha, conflicts } = await replayChange(cacheDir, await commitsAt(pull, since), whole.commits.mergeBaseSha);
  const compared = await openAt(pull.repository, { ...whole.commits, mergeBaseSha: sha });
  const [files, inWhole] = await Promise.all([compared.changes(), whole.changes().then(byPath)]);
  return files.map((file) => ({
    ...file,
    ...(conflicts.includes(file.path) && { hasUpstream: true }),
    // It may have been renamed before the commits that are compared.
    ...(inWhole.get(file.path)?.skipReason === "credential file" && { skipReason: "credential file", hunks: [] }),
  }));
}

/** Saves asking the host for the base branch's tip at every file that is opened or marked. */
const present = new LRUCache<string, Promise<Commits>>({ max: 200, ttl: 60_000 });

async function commitsAt(pull: FoundPull, headSha: string): Promise<Commits> {
  const { repository, number, baseRef } = pull;
  const now = await loadOnce(present, [pull.id, pull.headSha, pull.state, baseRef].join(" "), async () => {
    const ref = { owner: repository.owner, name: repository.name, number };
    const merged = pull.state === "merged" ? await (await gitHubFor(repository.workspaceId)).getPull(ref) : null;
    return fetchCommits(repository, { number, headSha: pull.headSha, baseRef, baseSha: merged?.mergedOnto });
  });
  if (headSha === now.headSha) return now;
  return fetchCommits(repository, { number, headSha, baseRef, baseSha: now.baseSha }).catch((error: unknown) => {
    if (!(error instanceof AppError && error.code === "not_found")) throw error;
    const message = `Commit ${shortSha(headSha)} is no longer in the repository. A force-push may have replaced it.`;
    throw new AppError("not_found", message, { cause: error });
  });
}
