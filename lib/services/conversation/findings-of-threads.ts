import { db } from "@/lib/db/client";
import { historyOf } from "@/lib/review/publish/history";
import { findingIdOf } from "@/lib/review/publish/markers";
import { writeSchema } from "@/lib/review/publish/write";

interface FirstPost {
  id: string;
  author: string;
  body: string;
}

/** Our findings, by the id of the post that starts each one's thread. A merged finding is known by the one that took it in. */
export async function findingsOfThreads(pullRequestId: string, firstPosts: FirstPost[]): Promise<Map<string, string>> {
  if (firstPosts.length === 0) return new Map();
  const space = { pullRequestId };
  const [senders, reviews, findings] = await Promise.all([
    db().publication.findMany({ where: { pass: { space } }, select: { sender: true } }),
    db().outbound.findMany({
      where: { position: 0, state: "sent", publication: { pass: { space } } },
      select: { payload: true },
    }),
    db().filing.findMany({ where: { space }, select: { id: true, mergedIntoId: true } }),
  ]);
  const { adopted } = historyOf(reviews.map(({ payload }) => ({ write: writeSchema.parse(payload), url: null })));
  const roots = new Map(findings.map(({ id, mergedIntoId }) => [id, mergedIntoId ?? id]));
  return new Map(
    firstPosts.flatMap((post) => {
      const id =
        adopted.find(({ commentId }) => String(commentId) === post.id)?.findingId ??
        senders.map(({ sender }) => findingIdOf(post, sender)).find(Boolean);
      const root = roots.get(id ?? "");
      return root ? [[post.id, root]] : [];
    }),
  );
}
