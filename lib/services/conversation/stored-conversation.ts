import { isDeepStrictEqual } from "node:util";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { conversationSchema, type Conversation } from "@/lib/review/conversation";
import { digestOf, type ConversationDigest, type RelayedReply } from "@/lib/review/conversation-digest";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { problemOf } from "@/lib/services/problem-of";

/** What a `PullConversation` holds. Null until a read has worked. */
export function conversationIn(row: { content: unknown } | null | undefined): Conversation | null {
  return row?.content ? conversationSchema.parse(row.content) : null;
}

export async function loadConversation(pullRequestId: string): Promise<Conversation | null> {
  return conversationIn(await db().pullConversation.findUnique({ where: { pullRequestId } }));
}

/**
 * Reads the conversation from GitHub now, whatever is left of the rate limit, and stores it. A failure is stored for
 * the page to show, beside what was read before.
 *
 * @returns null when it failed
 */
export async function refreshConversation(pullRequestId: string): Promise<Conversation | null> {
  const pull = await db().pullRequest.findUnique({
    where: { id: pullRequestId },
    select: { number: true, author: true, updatedAt: true, repository: true },
  });
  if (!pull) return null;
  const { owner, name, workspaceId } = pull.repository;
  const readAt = new Date();
  let content: Conversation;
  try {
    content = storable(await (await gitHubFor(workspaceId)).readConversation({ owner, name, number: pull.number }));
  } catch (error) {
    const problem = problemOf(error, "Could not read a conversation", { pullRequest: pullRequestId });
    await storeProblem(workspaceId, pullRequestId, problem, readAt);
    return null;
  }
  const outcome = { content, problem: null, readAt, pullUpdatedAt: pull.updatedAt };
  await store(
    workspaceId,
    pullRequestId,
    readAt,
    outcome,
    digestOf(content, pull.author, await relayedReplies(pullRequestId)),
  );
  return content;
}

function relayedReplies(pullRequestId: string): Promise<RelayedReply[]> {
  return db().$queryRaw`
    SELECT n.id AS key, n.sender, u."githubLogin" AS login
    FROM "Note" n JOIN "Actor" a ON a.id = n."authorId" JOIN "User" u ON u.id = a.key
    WHERE n."pullRequestId" = ${pullRequestId} AND NOT n."asAuthor" AND u."githubLogin" IS NOT NULL`;
}

export function storeProblem(workspaceId: string, pullRequestId: string, problem: string, at: Date): Promise<void> {
  return store(workspaceId, pullRequestId, at, { problem: storable(problem) });
}

type Outcome = Prisma.PullConversationUpdateManyMutationInput & { problem: string | null };

/** A read that was overtaken never replaces a newer one, and pages are told only of a change. */
function store(
  workspaceId: string,
  pullRequestId: string,
  begunAt: Date,
  outcome: Outcome,
  digest?: ConversationDigest,
): Promise<void> {
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`
      INSERT INTO "PullConversation" ("pullRequestId") SELECT id FROM "PullRequest" WHERE id = ${pullRequestId}
      ON CONFLICT DO NOTHING`;
    await tx.$executeRaw`SELECT FROM "PullConversation" WHERE "pullRequestId" = ${pullRequestId} FOR UPDATE`;
    const before = await tx.pullConversation.findUnique({ where: { pullRequestId } });
    if (!before || (before.readAt && before.readAt > begunAt)) return;
    const isSame = outcome.content === undefined || isDeepStrictEqual(outcome.content, before.content);
    const data = { ...outcome, content: isSame ? undefined : outcome.content };
    await tx.pullConversation.updateMany({ where: { pullRequestId }, data });
    if (digest) {
      const where = { pullRequestId };
      await tx.conversationDigest.upsert({ where, create: { ...where, digest }, update: { digest } });
    }
    if (!isSame || outcome.problem !== before.problem) await announce(tx, workspaceId, { pullRequestId });
  });
}
