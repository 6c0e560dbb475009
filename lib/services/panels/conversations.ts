import { z } from "zod";
import { db } from "@/lib/db/client";
import { deleteRuns } from "@/lib/db/delete-runs";
import { storable } from "@/lib/db/storable";
import { LEAD_OPENING } from "@/lib/panels/reply";
import { transcriptOfChat } from "@/lib/panels/transcripts/read-transcript";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { requireModel } from "@/lib/services/runs/require-model";
import { findRepository } from "@/lib/services/repositories";
import { defineCommand } from "@/lib/services/use-case";
import { messageTextSchema, takeTurn } from "./conversation-turns";
import { lockIdleConversation } from "./locks";

const startSchema = z.union([
  z.object({ text: messageTextSchema }),
  /** A conversation that was held elsewhere, as chat messages. */
  z.object({ messages: z.array(z.unknown()), forked: z.boolean().default(true) }),
]);

/** Begins with a person's first message, which the lead answers, or with messages that are brought in. */
export const startConversation = defineCommand({
  permission: "review",
  input: z.object({ repositoryId: z.string().nullable().default(null), start: startSchema }),
  async run(caller, { repositoryId, start }): Promise<{ conversationId: string }> {
    if (repositoryId !== null) await findRepository(caller, repositoryId);
    await requireModel(caller.workspaceId);
    const read = "text" in start ? null : await transcriptOfChat("messages", start.messages);
    const text = "text" in start ? await redact(start.text) : null;
    const opening =
      read && "messages" in start
        ? { ...read, forked: start.forked }
        : { messages: LEAD_OPENING, forked: true, notes: [] };
    const first = text ?? opening.messages.find(({ role }) => role === "user")?.text ?? "A conversation";
    const title = (first.trim().split("\n")[0] ?? "").replace(/^#+ */, "").slice(0, 120);
    return db().$transaction(async (tx) => {
      const { id } = await tx.conversation.create({
        data: storable({ workspaceId: caller.workspaceId, repositoryId, title, opening, startedBy: caller.name }),
      });
      if (text !== null) await takeTurn(tx, caller, id, { kind: "reply", text });
      await recordEvent(tx, caller, "conversation.started", id, { title });
      return { conversationId: id };
    });
  },
});

export const deleteConversation = defineCommand({
  permission: "triage",
  input: z.object({ conversationId: z.string() }),
  run: (caller, { conversationId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const { title } = await lockIdleConversation(tx, caller, conversationId);
      await deleteRuns(tx, caller.workspaceId, { panel: { conversationId } });
      await tx.conversation.delete({ where: { id: conversationId } });
      await recordEvent(tx, caller, "conversation.deleted", conversationId, { title });
      return null;
    }),
});
