import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { anchorSchema, type Anchor } from "@/lib/review/draft-comment";
import { splitLines, whyNoSuggestion } from "@/lib/review/suggestion";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { plural } from "@/lib/util/format";
import { hasDrafts, ownDrafts } from "./drafts";
import { readAnchored } from "./follow-anchors";

/** Both together stay within the 65,536 characters of a comment on GitHub. */
const text = z
  .string()
  .max(30_000, "A comment and its suggestion can have 30,000 characters each.")
  .transform((typed) => splitLines(typed).join("\n"));

/** Writes a draft, or gives one new words. The page makes up the id, so saving again never makes a second. */
export const saveDraftComment = defineCommand({
  permission: "triage",
  input: z.object({
    pullRequestId: z.string(),
    commentId: z.string().min(1).max(100),
    /** A draft that exists keeps its own. */
    anchor: anchorSchema,
    body: text,
    suggestedCode: text.nullable().default(null),
  }),
  subject: () => ({ sort: "drafts" }),
  async run(caller, { pullRequestId, commentId: id, body, ...input }): Promise<{ version: string }> {
    await requirePull(caller, pullRequestId);
    if (!hasDrafts(caller)) throw new AppError("forbidden", "Only a person who is signed in can write a comment.");
    const where = { AND: [ownDrafts(caller), { pullRequestId, id }] };
    const stored = await db().draftComment.findFirst({ where });
    const anchor = stored ? anchorSchema.parse(stored.anchor) : input.anchor;
    const originalCode = stored ? stored.originalCode : await quote(pullRequestId, anchor);
    const suggestedCode = input.suggestedCode === originalCode ? null : input.suggestedCode;
    if (suggestedCode !== null) checkSuggestion(anchor, originalCode, suggestedCode);
    else if (body.trim() === "") throw new AppError("invalid", "Write a comment, or suggest a change.");

    const { workspaceId, userId, linkSessionId } = caller;
    const member = await db().member.findUniqueOrThrow({ where: { workspaceId_userId: { workspaceId, userId } } });
    const words = { body, suggestedCode, version: crypto.randomUUID() };
    const data = { id, pullRequestId, memberId: member.id, linkSessionId, anchor, originalCode, ...words };
    const isSaved =
      (await db().draftComment.createMany({ data, skipDuplicates: true })).count > 0 ||
      (await db().draftComment.updateMany({ where, data: words })).count > 0;
    if (!isSaved) throw new AppError("conflict", "This comment could not be saved. Copy its text into a new one.");
    return { version: words.version };
  },
});

export const deleteDraftComment = defineCommand({
  permission: "triage",
  input: z.object({ commentId: z.string() }),
  subject: () => ({ sort: "drafts" }),
  async run(caller, { commentId: id }): Promise<void> {
    const { count } = await db().draftComment.deleteMany({ where: { AND: [ownDrafts(caller), { id }] } });
    if (count === 0) throw new AppError("not_found", "You have no such draft. It may have been published or deleted.");
  },
});

export async function requirePull({ workspaceId }: Caller, id: string): Promise<void> {
  if ((await db().pullRequest.count({ where: { id, repository: { workspaceId } } })) === 0) {
    throw new AppError("not_found", "There is no such pull request in this workspace.");
  }
}

async function quote(pullRequestId: string, anchor: Anchor): Promise<string | null> {
  const { path, lines } = anchor;
  if (!lines) return null;
  const file = await readAnchored(pullRequestId, anchor);
  if (file === null) throw new AppError("invalid", `There is no ${path} in that commit.`);
  const all = splitLines(file.replace(/\n$/, ""));
  if (lines.end > all.length) throw new AppError("invalid", `${path} has only ${plural(all.length, "line")} there.`);
  return all.slice(lines.start - 1, lines.end).join("\n");
}

function checkSuggestion({ lines }: Anchor, originalCode: string | null, suggestedCode: string): void {
  if (lines?.side !== "head" || originalCode === null) {
    throw new AppError("invalid", "Code can be suggested only for lines of the new version. Put it in the comment.");
  }
  const obstacle = whyNoSuggestion(originalCode, suggestedCode);
  if (obstacle) {
    throw new AppError("invalid", `Code cannot be suggested for lines that hold ${obstacle}. Put it in the comment.`);
  }
}
