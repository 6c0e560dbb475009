import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Prisma, Repository } from "@/lib/db/generated/client";
import { isDatabaseAway } from "@/lib/db/is-database-away";
import { storable } from "@/lib/db/storable";
import type { GitHub } from "@/lib/github/github";
import { GitHubError, isMissing } from "@/lib/github/github-error";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { problemOf } from "@/lib/services/problem-of";
import { storePull, storePulls } from "@/lib/services/pulls/store-pull";
import {
  dropReusedNames,
  following,
  followRepository,
  type CheckAnswer,
} from "@/lib/services/renames/follow-repository";
import { syncTeams } from "./sync-teams";

const HOUR_MS = 3_600_000;

/**
 * Brings one repository's pull requests up to date. A failure is stored for the inbox to show.
 *
 * @param afresh also asks what it is called, however lately that was done
 */
export async function syncRepository(stored: Repository, afresh: boolean): Promise<void> {
  let repository = stored;
  try {
    const gitHub = await gitHubFor(repository.workspaceId);
    if (afresh || isNameDue(repository)) {
      repository = await followRepository(repository);
      await dropReusedNames(gitHub, repository);
    }
    const etag = await following(repository, (current, check, isSure) => {
      repository = current;
      return current.watched ? syncList(gitHub, current, check, isSure) : syncAdded(gitHub, current, check);
    });
    await syncTeams(gitHub, repository, afresh);
    await finish(repository, { etag, syncedAt: new Date(), syncError: null });
  } catch (error) {
    const waitMs = error instanceof GitHubError ? error.retryAfterMs : null;
    const nextSyncAt = waitMs ? new Date(Date.now() + waitMs) : undefined;
    // Store the failure: nothing retries this at once, and a database that is always too slow must not look like no
    // activity.
    const problem = isDatabaseAway(error)
      ? "The database was too busy to store its pull requests."
      : problemOf(error, "Could not sync a repository", { repository: repository.id });
    await finish(repository, { syncError: storable(problem), nextSyncAt });
  }
}

/**
 * Every pull request includes its repository's name, so only a repository with no open ones needs a separate request.
 */
function isNameDue({ identifiedAt, watched }: Repository): boolean {
  return !identifiedAt || Date.now() - identifiedAt.getTime() > (watched ? HOUR_MS : 24 * HOUR_MS);
}

async function syncList(
  gitHub: GitHub,
  repository: Repository,
  check: CheckAnswer,
  isSure: boolean,
): Promise<string | null> {
  const listing = await gitHub.listOpenPulls(repository, repository.etag);
  if (!listing) return repository.etag;
  check(listing.pulls);
  await storePulls(repository.id, listing.pulls);

  const listed = new Set(listing.pulls.map(({ number }) => number));
  for (const number of await openNumbers(repository)) {
    if (listed.has(number)) continue;
    // Absence from the list does not say whether it was merged or closed, or only slipped between two pages.
    try {
      await storePull(repository.id, await gitHub.getPull({ ...repository, number }));
    } catch (error) {
      // It would also be missing from another repository that has taken the name.
      if (!isMissing(error) || !isSure) throw error;
      await db().pullRequest.updateMany({ where: { repositoryId: repository.id, number }, data: { state: "closed" } });
      await announce(db(), repository.workspaceId);
    }
  }
  return listing.etag;
}

/** Pull requests added one by one are read one by one. One that is gone does not hold up the others. */
async function syncAdded(gitHub: GitHub, repository: Repository, check: CheckAnswer): Promise<null> {
  let missing: unknown;
  for (const number of await openNumbers(repository)) {
    try {
      const pull = await gitHub.getPull({ ...repository, number });
      check([pull]);
      await storePull(repository.id, pull);
    } catch (error) {
      if (!isMissing(error)) throw error;
      missing = error;
    }
  }
  if (missing) throw missing;
  return null;
}

async function openNumbers({ id }: Repository): Promise<number[]> {
  const pulls = await db().pullRequest.findMany({
    where: { repositoryId: id, state: "open" },
    select: { number: true },
  });
  return pulls.map(({ number }) => number);
}

/** The repository may have been removed meanwhile, so no row is no error. */
async function finish(before: Repository, data: Prisma.RepositoryUpdateManyMutationInput): Promise<void> {
  await db().repository.updateMany({ where: { id: before.id }, data });
  if (data.syncError !== before.syncError || (data.syncedAt && !before.syncedAt))
    await announce(db(), before.workspaceId);
}
