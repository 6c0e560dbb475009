import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, defineQuery } from "@/lib/services/use-case";
import { chatText, postToChat } from "./post-to-chat";

const URL_HINT = "Enter the webhook's whole address, beginning with https://.";
const urlSchema = z
  .string()
  .trim()
  .max(2_000, URL_HINT)
  .pipe(z.url({ protocol: /^https?$/, error: URL_HINT }));

export const getChatWebhook = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<{ saved: boolean; problem: string | null }> {
    const { chatUrlCipher, chatProblem } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
    return { saved: chatUrlCipher !== null, problem: chatProblem };
  },
});

/** Null removes it. */
export const saveChatWebhook = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({ url: urlSchema.nullable() }),
  async run(caller, { url }): Promise<null> {
    const id = caller.workspaceId;
    await db().$transaction(async (tx) => {
      await tx.workspace.update({
        where: { id },
        data: { chatUrlCipher: url && encryptSecret(url), chatProblem: null },
      });
      await recordEvent(tx, caller, url ? "chat.saved" : "chat.removed", id);
    });
    return null;
  },
});

/** Tries `url`, or else the saved address. */
export const testChatWebhook = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({ url: urlSchema.optional() }),
  async run(caller, { url }): Promise<null> {
    const { id, name, chatUrlCipher } = await db().workspace.findUniqueOrThrow({ where: { id: caller.workspaceId } });
    const target = url ?? (chatUrlCipher && decryptSecret(chatUrlCipher));
    if (!target) throw new AppError("invalid", URL_HINT);
    await postToChat(
      target,
      chatText(`A test from Control Center, sent by ${caller.name}. Reviews in ${name} will show here.`),
    );
    if (!url) await db().workspace.update({ where: { id }, data: { chatProblem: null } });
    return null;
  },
});
