import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { FAILED } from "@/lib/db/pass-status";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { newsFields, newsOf, type PassNews } from "./pass-news";

const MAX_LISTED = 50;

function unseenBy({ actorId }: Caller): Prisma.PassWhereInput {
  return { run: { actorId }, seenAt: null, OR: [{ publishState: "awaiting_approval" }, FAILED] };
}

/** The passes that the caller asked for, which have ended and still wait for them. */
export const getNotifications = defineQuery({
  permission: "review",
  input: z.object({}),
  async run(caller): Promise<PassNews[]> {
    const passes = await db().pass.findMany({
      where: { ...unseenBy(caller), activeIn: { pullRequest: { state: "open" } } },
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
    await db().pass.updateMany({ where: { ...unseenBy(caller), id: { in: passIds } }, data: { seenAt: new Date() } });
    return null;
  },
});
