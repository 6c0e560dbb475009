import { isDeepStrictEqual } from "node:util";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { GitHub } from "@/lib/github/github";
import { GitHubError } from "@/lib/github/github-error";

const KEPT_MS = 30 * 60_000;

/**
 * Reads who is in each team that an open pull request asks for a review. A team that cannot be read keeps the members
 * that it had, and the cause for the inbox to show.
 *
 * @param afresh also those that were read lately
 */
export async function syncTeams(gitHub: GitHub, { id, workspaceId }: Repository, afresh: boolean): Promise<void> {
  const asked = await db().reviewRequest.groupBy({
    by: "name",
    where: { name: { contains: "/" }, pullRequest: { repositoryId: id, state: "open" } },
  });
  for (const { name } of asked) {
    const where = { workspaceId_name: { workspaceId, name } };
    const known = await db().team.findUnique({ where });
    if (known && !afresh && Date.now() - known.readAt.getTime() < KEPT_MS) continue;
    const [organization = "", slug = ""] = name.split("/");
    const team = await gitHub.listTeamMembers(organization, slug).then(
      (logins) => ({ members: logins.map((login) => login.toLowerCase()), problem: null }),
      (error: unknown) => {
        if (!(error instanceof GitHubError)) throw error;
        return { members: known?.members ?? [], problem: storable(error.message) };
      },
    );
    const data = { ...team, readAt: new Date() };
    await db().team.upsert({ where, create: { workspaceId, name, ...data }, update: data });
    if (!isDeepStrictEqual(team, { members: known?.members, problem: known?.problem }))
      await announce(db(), workspaceId);
  }
}

/** The teams that are asked for a review now, and whose members could not be read. */
export async function unreadTeams(workspaceId: string): Promise<{ name: string; problem: string }[]> {
  return db().$queryRaw`
    SELECT t.name, t.problem FROM "Team" t
    WHERE t."workspaceId" = ${workspaceId} AND t.problem IS NOT NULL AND EXISTS (
      SELECT FROM "ReviewRequest" q
      JOIN "PullRequest" pr ON pr.id = q."pullRequestId"
      JOIN "Repository" r ON r.id = pr."repositoryId"
      WHERE q.name = t.name AND pr.state = 'open' AND r."workspaceId" = t."workspaceId"
    )
    ORDER BY t.name`;
}
