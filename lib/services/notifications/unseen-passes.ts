import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { FAILED } from "@/lib/db/pass-status";
import { readerOf } from "@/lib/services/pulls/review-requests";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { newsFields, newsOf, type PassNews } from "./pass-news";

const MAX_LISTED = 50;

async function unseenBy(caller: Caller): Promise<Prisma.PassWhereInput> {
  const { workspaceId, actorId } = caller;
  const { login, names, isAlone } = await readerOf(caller);
  const requested: Prisma.PullRequestWhereInput = { reviewRequests: { some: { name: { in: names } } } };
  // A workspace's only member also hears of a triggered review that is not known to be someone else's.
  const unclaimed: Prisma.PullRequestWhereInput = login ? { OR: [requested, { reviewRequests: { none: {} } }] } : {};
  const theirs: Prisma.PassWhereInput[] = [
    { run: { actorId, trigger: null } },
    { run: { workspaceId, trigger: { not: null } }, space: { pullRequest: isAlone ? unclaimed : requested } },
  ];
  return {
    AND: [{ OR: [{ publishState: "awaiting_approval" }, FAILED] }, { OR: theirs }],
    NOT: { seenBy: { has: actorId } },
  };
}

/** The ended passes that wait for the caller: those they asked for, and triggered ones where their review is requested. */
export const getNotifications = defineQuery({
  permission: "review",
  input: z.object({}),
  async run(caller): Promise<PassNews[]> {
    const passes = await db().pass.findMany({
      where: { ...(await unseenBy(caller)), activeIn: { pullRequest: { state: "open" } } },
      select: newsFields,
      orderBy: { createdAt: "desc" },
      take: MAX_LISTED,
    });
    return passes.map(newsOf);
  },
});

export const markSeen = defineCommand({
  permission: "review",
  input: z.object({ passIds: z.array(z.string()).max(MAX_LISTED) }),
  subject: () => ({ sort: "notifications" }),
  async run(caller, { passIds }): Promise<null> {
    const where = { ...(await unseenBy(caller)), id: { in: passIds } };
    await db().pass.updateMany({ where, data: { seenBy: { push: caller.actorId } } });
    return null;
  },
});
