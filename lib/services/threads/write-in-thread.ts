import { randomUUID } from "node:crypto";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { NoteWrite } from "@/lib/outbound/github-writes";
import { formatRepoRef } from "@/lib/github/references";
import { replyBody } from "@/lib/review/publish/thread-reply";
import { redact } from "@/lib/secrets/redact";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { loadConversation } from "@/lib/services/conversation/stored-conversation";
import { recordEvent } from "@/lib/services/events";
import { gitHubAs } from "@/lib/services/github-link/github-as";
import { planNote } from "@/lib/services/publishing/notes";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { keyPrefixOf, unsentWrites } from "./unsent-writes";

const MAX_REPLY = 30_000;

const targetSchema = pullAddressSchema.extend({
  threadId: z.string().max(100),
  /** What the page showed, never the remembered choice, which another tab may have changed. */
  asMe: z.boolean().default(false),
});
type Target = z.infer<typeof targetSchema>;

interface Queued {
  pullRequestId: string;
  key: string;
}

async function connectionLogin({ workspaceId }: Caller): Promise<string | null> {
  return (await (await gitHubFor(workspaceId)).identity())?.login ?? null;
}

/** As whom the workspace posts; null when it reads GitHub anonymously. */
export const getConnectionLogin = defineQuery({ permission: "publish", input: z.object({}), run: connectionLogin });

export const replyToThread = defineCommand({
  permission: "publish",
  input: targetSchema.extend({
    text: z
      .string()
      .max(MAX_REPLY, `A reply may have at most ${MAX_REPLY.toLocaleString("en")} characters.`)
      .refine((text) => text.trim() !== "", "Write a reply first."),
  }),
  async run(caller, { text, ...target }): Promise<Queued> {
    const key = keyPrefixOf(caller) + randomUUID();
    const body = replyBody(key, await redact(text.trimEnd()), target.asMe ? null : caller.name);
    return queue(caller, target, { kind: "reply", key, body, thread: { commentId: Number(target.threadId) } }, text);
  },
  subject: (_input, { pullRequestId }) => ({ pullRequestId }),
});

export const setThreadResolved = defineCommand({
  permission: "publish",
  input: targetSchema.extend({ resolved: z.boolean() }),
  run(caller, { resolved, ...target }): Promise<Queued> {
    const key = keyPrefixOf(caller) + randomUUID();
    return queue(
      caller,
      target,
      { kind: "resolution", key, resolved, thread: { commentId: Number(target.threadId) } },
      null,
    );
  },
  subject: (_input, { pullRequestId }) => ({ pullRequestId }),
});

async function queue(
  caller: Caller,
  { threadId, asMe, ...address }: Target,
  write: Extract<NoteWrite, { kind: "reply" | "resolution" }>,
  text: string | null,
): Promise<Queued> {
  const { id: pullRequestId, number, repository } = await findPull(caller, address);
  const thread = (await loadConversation(pullRequestId))?.threads.find(({ id }) => id === threadId);
  if (!thread) throw new AppError("not_found", "There is no such thread. It may have been deleted on GitHub.");
  const sender = asMe ? (await gitHubAs(caller)).login : await connectionLogin(caller);
  if (!sender)
    throw new AppError(
      "not_configured",
      "This workspace cannot write to GitHub. Connect it in Settings, or post as yourself.",
    );

  await db().$transaction(async (tx) => {
    if (write.kind === "resolution") {
      // Notes are sent side by side, so a colleague's could overtake this one.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`thread ${pullRequestId} ${threadId}`}))`;
      const unsent = await unsentWrites(tx, { pullRequestId, ended: false });
      if (unsent.some((other) => other.threadId === threadId && other.kind !== "reply")) {
        throw new AppError(
          "conflict",
          "This thread is being resolved or reopened already. Wait until GitHub has that.",
        );
      }
    }
    await planNote(tx, { pullRequestId, sender, authorId: caller.actorId, asAuthor: asMe, text }, write);
    const type = write.kind === "reply" ? "thread.replied" : write.resolved ? "thread.resolved" : "thread.reopened";
    const about = { repository: formatRepoRef(repository), number, name: thread.path, login: sender, threadId };
    await recordEvent(tx, caller, type, pullRequestId, about);
  });
  return { pullRequestId, key: write.key };
}
