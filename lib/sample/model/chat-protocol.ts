import { z } from "zod";
import { EFFORTS } from "@/lib/model/config";
import type { Message } from "@/lib/ports/model";
import { commonFields, contentSchema, functionSchema } from "./request-parts";
import type { Protocol } from "./script";

const content = contentSchema("text");
const callSchema = z.object({
  id: z.string().min(1),
  type: z.literal("function"),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const messageSchema = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "user"]), content }),
  z
    .object({
      role: z.literal("assistant"),
      content: content.nullish(),
      tool_calls: z.array(callSchema).min(1).optional(),
    })
    .refine((message) => message.content ?? message.tool_calls, "An assistant message needs content or tool calls"),
  z.object({ role: z.literal("tool"), tool_call_id: z.string(), content }),
]);
const requestSchema = z.strictObject({
  ...commonFields,
  messages: z.array(messageSchema).min(1),
  tools: z
    .array(z.object({ type: z.literal("function"), function: functionSchema }))
    .min(1)
    .optional(),
  reasoning_effort: z.enum(EFFORTS).optional(),
});

function toMessage(message: z.infer<typeof messageSchema>): Message {
  if (message.role === "tool") return { role: "tool", callId: message.tool_call_id, text: message.content.text };
  if (message.role !== "assistant") return { role: message.role, ...message.content };
  const calls = (message.tool_calls ?? []).map((call) => ({ id: call.id, ...call.function }));
  return { role: "assistant", text: message.content?.text ?? "", calls };
}

export const chatProtocol: Protocol = {
  read(body) {
    const { model, messages, tools = [] } = requestSchema.parse(body);
    return { model, messages: messages.map(toMessage), tools: tools.map((tool) => tool.function.name) };
  },

  write({ id, model, text, calls, usage, finishReason }) {
    const toolCalls = calls.map(({ id, ...called }) => ({ id, type: "function", function: called }));
    const message = {
      role: "assistant",
      content: text || null,
      refusal: null,
      tool_calls: calls.length ? toolCalls : undefined,
    };
    return {
      id: `chatcmpl-${id}`,
      object: "chat.completion",
      created: 0,
      model,
      choices: [{ index: 0, message, finish_reason: finishReason }],
      usage: {
        prompt_tokens: usage.inputTokens,
        completion_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
        prompt_tokens_details: { cached_tokens: usage.cachedTokens, cache_write_tokens: usage.cacheWriteTokens },
      },
    };
  },
};
