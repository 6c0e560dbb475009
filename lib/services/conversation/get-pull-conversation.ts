import { db } from "@/lib/db/client";
import { reviewersOf, type Conversation, type Reviewer, type Thread } from "@/lib/review/conversation";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";
import { findingsOfThreads } from "./findings-of-threads";
import { conversationIn } from "./stored-conversation";

export interface ThreadView extends Thread {
  /** The finding that we published as its first post. */
  findingId: string | null;
}

export interface ConversationView extends Conversation {
  threads: ThreadView[];
  reviewers: Reviewer[];
  /** Null until a read has worked. Till then the lists are empty, whatever has been said. */
  readAt: string | null;
  /** Why the latest read failed. */
  problem: string | null;
}

/** From the stored copy, so it never waits for GitHub. */
export const getPullConversation = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<ConversationView> {
    const pull = await findPull(caller, address);
    const row = await db().pullConversation.findUnique({ where: { pullRequestId: pull.id } });
    const conversation = conversationIn(row) ?? { timeline: [], threads: [], gaps: [] };
    const firstPosts = conversation.threads.flatMap(({ posts }) => posts.slice(0, 1));
    const findings = await findingsOfThreads(
      pull.id,
      firstPosts.map(({ id, author, body }) => ({ id, author: author.login, body })),
    );
    return {
      ...conversation,
      threads: conversation.threads.map((thread) => ({ ...thread, findingId: findings.get(thread.id) ?? null })),
      reviewers: reviewersOf(conversation, pull),
      readAt: row?.readAt?.toISOString() ?? null,
      problem: row?.problem ?? null,
    };
  },
});
