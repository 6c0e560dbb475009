import pLimit from "p-limit";
import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma, Repository } from "@/lib/db/generated/client";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { pollingTurn, type PollingTurn } from "@/lib/services/connections/polling-turn";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";
import { refreshConversation, storeProblem } from "./stored-conversation";

const AT_ONCE = 2;
const PER_ROUND = 10;
/** A review arrives as one delivery for each of its comments, which this gathers into one read. */
const SHORTEST_GAP_MS = 2_000;
const AFTER_FAILURE_MS = 5 * 60_000;
const PAUSED = "Reading is paused, to keep what is left of GitHub's rate limit for reviews and publishing.";

/** A read spends of both limits. */
async function turnOf(repository: Repository): Promise<PollingTurn> {
  const [rest, graphql] = [await pollingTurn(repository), await pollingTurn(repository, "graphql")];
  return {
    mayPoll: rest.mayPoll && graphql.mayPoll,
    nextAt: rest.nextAt > graphql.nextAt ? rest.nextAt : graphql.nextAt,
  };
}

/** Of several pages or workers, only one finds that the row still matches. */
async function claim(
  pullRequestId: string,
  where: Prisma.PullConversationWhereInput,
  data: Prisma.PullConversationUpdateManyMutationInput,
): Promise<boolean> {
  await db().pullConversation.createMany({ data: { pullRequestId }, skipDuplicates: true });
  return (await db().pullConversation.updateMany({ where: { ...where, pullRequestId }, data })).count > 0;
}

/**
 * For an open page, since resolving a thread or editing a post need not move the pull request's `updatedAt`. A query,
 * so that a slow GitHub holds up no command. It gives the time after which the page should ask again.
 */
export const syncConversation = defineQuery({
  permission: "read",
  /** `now` is for a person who asks, and so does not wait for its turn. */
  input: pullAddressSchema.extend({ now: z.boolean().default(false) }),
  async run(caller, { now, ...address }): Promise<{ againInMs: number }> {
    const { id, repository } = await findPull(caller, address);
    const { mayPoll, nextAt } = await turnOf(repository);
    const polledAt = new Date();
    const againInMs = Math.max(nextAt.getTime() - polledAt.getTime(), SHORTEST_GAP_MS);
    const isDue = { OR: [{ polledAt: null }, { polledAt: { lte: new Date(polledAt.getTime() - againInMs / 2) } }] };
    if (now) await refreshConversation(id);
    else if (!mayPoll) await storeProblem(caller.workspaceId, id, PAUSED, polledAt);
    else if (await claim(id, isDue, { polledAt })) await refreshConversation(id);
    return { againInMs };
  },
});

/** Has the worker read these conversations again soon. One that was never read is due anyway, or is read when it is opened. */
export async function noteConversationChange(pullRequest: Prisma.PullRequestWhereInput): Promise<void> {
  await db().pullConversation.updateMany({ where: { pullRequest }, data: { changedAt: new Date() } });
}

/** Reads those that are known to have changed, and those of open pull requests whose `updatedAt` has moved. */
export async function syncDueConversations(workspaceId: string | null = null): Promise<void> {
  const now = new Date();
  // GitHub's times have no fraction, so a read within the second of a change may have missed the next one.
  const due = await db().$queryRaw<{ id: string; repositoryId: string }[]>`
    SELECT p.id, p."repositoryId" FROM "PullRequest" p
    JOIN "Repository" r ON r.id = p."repositoryId"
    LEFT JOIN "PullConversation" c ON c."pullRequestId" = p.id
    WHERE r."syncError" IS NULL AND (${workspaceId}::text IS NULL OR r."workspaceId" = ${workspaceId})
      AND (c."nextReadAt" IS NULL OR c."nextReadAt" <= ${now})
      AND (c."changedAt" >= c."readAt" OR p.state = 'open' AND (
        c."readAt" IS NULL AND r."slowedMs" IS NULL
        OR c."pullUpdatedAt" <> p."updatedAt"
        OR c."readAt" BETWEEN p."updatedAt" AND p."updatedAt" + interval '1 second'))
    ORDER BY p."updatedAt" DESC LIMIT ${PER_ROUND}`;

  await pLimit(AT_ONCE).map(due, async ({ id, repositoryId }) => {
    const repository = await db().repository.findUnique({ where: { id: repositoryId } });
    if (!repository) return;
    const { mayPoll, nextAt } = await turnOf(repository);
    // Sixty requests an hour are too few to read what nobody is looking at.
    const config = await gitHubConfigFor(repository.workspaceId).catch(() => null);
    const mayRead = mayPoll && config?.credentials.kind !== "anonymous";
    const isFree = { OR: [{ nextReadAt: null }, { nextReadAt: { lte: now } }] };
    const nextReadAt = new Date(Date.now() + AFTER_FAILURE_MS);
    if (!(await claim(id, isFree, { nextReadAt })) || !mayRead || !(await refreshConversation(id))) return;
    await db().pullConversation.updateMany({
      where: { pullRequestId: id },
      data: { nextReadAt: repository.slowedMs === null ? new Date(Date.now() + SHORTEST_GAP_MS) : nextAt },
    });
  });
}
