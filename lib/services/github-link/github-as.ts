import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { GitHubLink } from "@/lib/db/generated/client";
import { createGitHub } from "@/lib/github/create-github";
import type { GitHub } from "@/lib/github/github";
import { isSameLogin } from "@/lib/review/publish/markers";
import { SAMPLE_REVIEWER } from "@/lib/sample/seed-sample";
import { gitHubConfigFor, gitHubFor } from "@/lib/services/connections/github-for";
import { sampleServersOf } from "@/lib/services/connections/sample-servers";
import { callerOfActor } from "@/lib/services/members/caller-of-actor";
import { requirePermission } from "@/lib/services/run-use-case";
import type { Caller } from "@/lib/services/use-case";
import { requireOwnClick } from "./own-click";
import { LinkNeededError, tokenOf } from "./stored-link";

/** A client that acts as one person. Any of its calls may throw `LinkNeededError`. */
export interface PersonOnGitHub {
  gitHub: GitHub;
  login: string;
}

/** For the person's own click only. It asks GitHub who that is, so a revoked link shows before anything is queued. */
export async function gitHubAs(caller: Caller): Promise<PersonOnGitHub> {
  requireOwnClick(caller);
  return connect(caller);
}

/**
 * For the worker, and only for a write that was queued after `gitHubAs` had let its person through.
 *
 * @param sender the login that `gitHubAs` gave then
 */
export async function gitHubForQueued(actorId: string, sender: string): Promise<GitHub> {
  const { gitHub, login } = await connect(await callerOfActor(actorId));
  if (isSameLogin(login, sender)) return gitHub;
  throw new AppError("conflict", `This was to be posted as ${sender}, but the linked account is now ${login}.`);
}

async function connect(caller: Caller): Promise<PersonOnGitHub> {
  requirePermission(caller, "publish");
  const { workspaceId, userId } = caller;
  // In the sample, everyone plays its one reviewer.
  if (await sampleServersOf(workspaceId)) return { gitHub: await gitHubFor(workspaceId), login: SAMPLE_REVIEWER };

  const { apiUrl } = await gitHubConfigFor(workspaceId);
  const link = await db().gitHubLink.findFirst({ where: { workspaceId, userId, apiUrl } });
  if (!link) throw new LinkNeededError(null);
  return connectLink(link);
}

/** Also finds out that the link was revoked, or that its account was renamed. */
async function connectLink(link: GitHubLink): Promise<PersonOnGitHub> {
  const { workspaceId, userId, apiUrl, accountId } = link;
  const personal = tokenOf(link);
  const gitHub = createGitHub({ apiUrl, credentials: { kind: "token", token: await personal.current() } }, personal);
  const login = (await gitHub.identity())?.login ?? link.login;
  if (login !== link.login) {
    await db().gitHubLink.updateMany({ where: { workspaceId, userId, accountId }, data: { login } });
    await db().user.updateMany({ where: { id: userId, githubLogin: link.login }, data: { githubLogin: login } });
  }
  return { gitHub, login };
}
