import { z } from "zod";
import { db } from "@/lib/db/client";
import type { SubmittedReview } from "@/lib/review/conversation";
import { speaksForLogin } from "@/lib/review/publish/authorship";
import { isSameLogin } from "@/lib/review/publish/markers";
import { loadConversation } from "@/lib/services/conversation/stored-conversation";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";

const reviewSchema = z.object({ commitId: z.string() }).optional();

/** The commit of the caller's latest review, on GitHub or published here. Null before their first. */
export const getLastReviewedCommit = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<string | null> {
    const { id: pullRequestId } = await findPull(caller, address);
    const [{ githubLogin }, conversation, published] = await Promise.all([
      db().user.findUniqueOrThrow({ where: { id: caller.userId } }),
      loadConversation(pullRequestId),
      db().publication.findFirst({
        where: { pullRequestId, publishedById: caller.actorId, viaToken: null, status: "published" },
        select: { createdAt: true, writes: { where: { position: 0 }, select: { payload: true } } },
        orderBy: { createdAt: "desc" },
      }),
    ]);
    const onGitHub = conversation?.timeline
      .filter((item) => item.kind === "review")
      .findLast((review) => review.sha && githubLogin && isOwn(review, githubLogin));
    const isLater = onGitHub && (!published || new Date(onGitHub.at) > published.createdAt);
    return isLater ? onGitHub.sha : (reviewSchema.parse(published?.writes[0]?.payload)?.commitId ?? null);
  },
});

function isOwn({ author, body }: SubmittedReview, login: string): boolean {
  return isSameLogin(author.login, login) && speaksForLogin({ author: author.login, body });
}
