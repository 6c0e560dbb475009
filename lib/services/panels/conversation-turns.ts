import { z } from "zod";
import { db, type Transaction } from "@/lib/db/client";
import { braintrustOptionsSchema, lensesOf } from "@/lib/review/panels/lenses";
import type { PanelRequest } from "@/lib/review/panels/panel";
import { redact } from "@/lib/secrets/redact";
import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { requireModel } from "@/lib/services/runs/require-model";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { lockIdleConversation } from "./locks";
import { openPanel } from "./open-panel";

export const messageTextSchema = z
  .string()
  .trim()
  .min(1, "Type a message.")
  .max(200_000, "A message has at most 200,000 characters.");

export async function takeTurn(
  tx: Transaction,
  caller: Caller,
  conversationId: string,
  request: PanelRequest,
): Promise<{ panelId: string }> {
  const { title, repositoryId } = await lockIdleConversation(tx, caller, conversationId);
  const event = { type: "panel.asked", data: { kind: request.kind, title } } as const;
  return openPanel(tx, caller, { conversationId, repositoryId, title, request, event });
}

async function ask(
  caller: Caller,
  conversationId: string,
  request: PanelRequest,
  endpoints: (string | null)[] = [],
): Promise<{ panelId: string }> {
  await Promise.all([
    requireModel(caller.workspaceId),
    ...endpoints.map((name) => name && modelConfigFor(caller.workspaceId, name)),
  ]);
  return db().$transaction((tx) => takeTurn(tx, caller, conversationId, request));
}

export const sendMessage = defineCommand({
  permission: "review",
  input: z.object({ conversationId: z.string(), text: messageTextSchema }),
  run: async (caller, { conversationId, text }) =>
    ask(caller, conversationId, { kind: "reply", text: await redact(text) }),
});

export const askAdvisor = defineCommand({
  permission: "review",
  input: z.object({
    conversationId: z.string(),
    text: messageTextSchema,
    endpoint: z.string().nullable().default(null),
    model: z.string().trim().max(200).nullable().default(null),
  }),
  run: async (caller, { conversationId, text, endpoint, model }) =>
    ask(caller, conversationId, { kind: "advisor", text: await redact(text), endpoint, model: model || null }, [
      endpoint,
    ]),
});

export const askBraintrust = defineCommand({
  permission: "review",
  input: braintrustOptionsSchema.extend({ conversationId: z.string() }),
  run: (caller, { conversationId, ...options }) =>
    ask(
      caller,
      conversationId,
      { kind: "braintrust", options },
      lensesOf(options).map(({ endpoint }) => endpoint),
    ),
});
