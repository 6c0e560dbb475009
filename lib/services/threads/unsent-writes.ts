import { createHash } from "node:crypto";
import { z } from "zod";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { noteWriteSchema } from "@/lib/outbound/github-writes";
import { THREAD_KEY_PREFIX } from "@/lib/review/publish/markers";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";

/** What a person did in a thread, and GitHub does not have. */
export interface ThreadWrite {
  key: string;
  threadId: string;
  kind: "reply" | "resolve" | "reopen";
  /** A reply as it was typed. */
  text: string | null;
  sender: string;
  /** It was given up. Otherwise it is still being sent. */
  refused: boolean;
  /** Why it was refused, or is taking long. */
  problem: string | null;
}

/** An admin may be the one who uses a sign-in link, so such a session gets back only what was typed in it. */
export function keyPrefixOf({ linkSessionId }: Caller): string {
  return `${THREAD_KEY_PREFIX}${linkSessionId ? createHash("sha256").update(linkSessionId).digest("hex").slice(0, 12) : "own"}.`;
}

function writtenBy(caller: Caller): Prisma.NoteWhereInput {
  return { authorId: caller.actorId, ...(caller.confined && { id: { startsWith: keyPrefixOf(caller) } }) };
}

export async function unsentWrites(tx: Transaction, where: Prisma.NoteWhereInput): Promise<ThreadWrite[]> {
  const notes = await tx.note.findMany({
    where: { AND: where, OR: [{ ended: false }, { problem: { not: null } }], authorId: { not: null } },
    include: { write: { select: { payload: true } } },
    orderBy: { createdAt: "asc" },
  });
  return notes.flatMap(({ id: key, text, sender, ended: refused, problem, ...note }) => {
    const write = noteWriteSchema.parse(note.write?.payload);
    if (!("thread" in write)) return [];
    const kind = write.kind === "reply" ? "reply" : write.resolved ? "resolve" : "reopen";
    return { key, threadId: String(write.thread.commentId), kind, text, sender, refused, problem };
  });
}

/** The caller's own, oldest first. */
export const listThreadWrites = defineQuery({
  permission: "publish",
  input: pullAddressSchema,
  async run(caller, address): Promise<ThreadWrite[]> {
    return unsentWrites(db(), { pullRequestId: (await findPull(caller, address)).id, ...writtenBy(caller) });
  },
});

/** Forgets one of the caller's that was refused. */
export const discardThreadWrite = defineCommand({
  permission: "publish",
  input: pullAddressSchema.extend({ key: z.string().max(200) }),
  async run(caller, { key, ...address }): Promise<{ pullRequestId: string }> {
    const { id: pullRequestId } = await findPull(caller, address);
    await db().note.deleteMany({
      where: { AND: writtenBy(caller), id: key, pullRequestId, ended: true, problem: { not: null } },
    });
    return { pullRequestId };
  },
  subject: (_input, subject) => subject,
});
