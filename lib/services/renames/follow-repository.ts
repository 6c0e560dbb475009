import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import type { GitHub } from "@/lib/github/github";
import { GitHubError, isMissing, unlessMissing } from "@/lib/github/github-error";
import { formatRepoRef } from "@/lib/github/references";
import type { PullRequestInfo, RepoRef, RepositoryInfo } from "@/lib/github/types";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { hasSameName } from "@/lib/services/repositories";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { isSameRepository, hostOf, storeIdentity } from "./store-identity";
import { giveUpName, lastRealName } from "./rename";

export class RepositoryMoved extends AppError {
  constructor(repository: RepoRef) {
    super("conflict", `${formatRepoRef(repository)} has moved on GitHub. Refresh the inbox, then try again.`);
  }
}

/** The one row of a repository that GitHub has just described. It is made if there is none. */
export async function keepRepository(workspaceId: string, info: RepositoryInfo, knownId?: string): Promise<Repository> {
  const { repository, displaced } = await storeIdentity(workspaceId, info, knownId);
  for (const other of displaced) {
    await followRepository(other).catch((error: unknown) => {
      // Its own sync tries again, and shows the cause.
      if (!(error instanceof AppError)) throw error;
    });
  }
  return repository;
}

/** Asks GitHub what it is called now, and stores that. The row that comes back may be a twin's, into which it was merged. */
export async function followRepository(repository: Repository): Promise<Repository> {
  const { id, workspaceId, hostId } = repository;
  const gitHub = await gitHubFor(workspaceId);
  let missing: unknown;
  const named = await gitHub.getRepository(repository).catch((error: unknown) => {
    if (!isMissing(error)) throw error;
    missing = error;
    return null;
  });
  if (named && (await isSameRepository(db(), repository, named))) return keepRepository(workspaceId, named, id);

  const found = hostId === null ? null : await unlessMissing(gitHub.getRepositoryById(hostId));
  if (found && hostOf(found) === hostOf(repository)) return keepRepository(workspaceId, found, id);

  await db().$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    const [now] = await tx.repository.updateManyAndReturn({ where: { id }, data: { identifiedAt: new Date() } });
    if (named && now && hasSameName(now, repository)) await giveUpName(tx, now);
  });
  const name = lastRealName(repository);
  if (!named && name === formatRepoRef(repository)) throw missing;
  throw new AppError(
    "not_found",
    `${name} is now another repository on GitHub. This one was deleted, or moved where the connection cannot see it. Its reviews stay until you remove it.`,
  );
}

/** Reusing a name ends GitHub's redirect, and so it ends ours. */
export async function dropReusedNames(gitHub: GitHub, { id, hostId, formerNames }: Repository): Promise<void> {
  for (const fullName of formerNames) {
    const [owner = "", name = ""] = fullName.split("/");
    const holder = await gitHub.getRepository({ owner, name }).catch((error: unknown) => {
      if (error instanceof GitHubError) return null;
      throw error;
    });
    if (!holder || holder.hostId === hostId) continue;
    await db().$executeRaw`
      UPDATE "Repository" SET "formerNames" = array_remove("formerNames", ${fullName}) WHERE id = ${id}`;
  }
}

/** Throws if these came from a repository of another name or id. */
export type CheckAnswer = (pulls: PullRequestInfo[]) => void;

/**
 * Runs `work`, which asks GitHub by the repository's name. If the answer suggests that it has moved, follows it and runs
 * `work` again, with `isSure` set.
 */
export async function following<Result>(
  repository: Repository,
  work: (repository: Repository, check: CheckAnswer, isSure: boolean) => Promise<Result>,
): Promise<Result> {
  const check: CheckAnswer = (pulls) => {
    if (pulls.some((pull) => pull.repository && !hasSameName(pull.repository, repository)))
      throw new RepositoryMoved(repository);
  };
  try {
    return await work(repository, check, false);
  } catch (error) {
    // An App is refused a token for a former name.
    const isRefused = error instanceof GitHubError && error.fault === "refused";
    if (!(error instanceof RepositoryMoved || isMissing(error) || isRefused)) throw error;
    return work(await followRepository(repository), () => {}, true);
  }
}
