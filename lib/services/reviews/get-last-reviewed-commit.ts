import { db } from "@/lib/db/client";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";

/** The commit of the caller's latest review. Null before their first. */
export const getLastReviewedCommit = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<string | null> {
    const { id: pullRequestId } = await findPull(caller, address);
    const published = await db().publication.findFirst({
      where: { publishedById: caller.actorId, status: "published", pass: { space: { pullRequestId } } },
      select: { pass: { select: { headSha: true } } },
      orderBy: { createdAt: "desc" },
    });
    return published?.pass?.headSha ?? null;
  },
});
