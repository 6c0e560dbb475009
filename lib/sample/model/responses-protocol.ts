import { z } from "zod";
import { EFFORTS } from "@/lib/model/config";
import type { AssistantMessage, Message } from "@/lib/ports/model";
import { commonFields, contentSchema, functionSchema } from "./request-parts";
import type { Protocol } from "./script";

const itemSchema = z.union([
  z.object({ role: z.enum(["system", "user"]), content: contentSchema("input_text") }),
  z.object({ role: z.literal("assistant"), content: contentSchema("output_text") }),
  z.object({ type: z.literal("function_call"), call_id: z.string().min(1), name: z.string(), arguments: z.string() }),
  z.object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
  // Nothing is stored, so reasoning that comes back without its content cannot be looked up.
  z.object({ type: z.literal("reasoning"), encrypted_content: z.string() }),
]);
const requestSchema = z.strictObject({
  ...commonFields,
  input: z.array(itemSchema).min(1),
  tools: z.array(functionSchema.extend({ type: z.literal("function") })).optional(),
  store: z.boolean().optional(),
  include: z.array(z.string()).optional(),
  reasoning: z.object({ effort: z.enum(EFFORTS) }).optional(),
});

function toMessages(items: z.infer<typeof itemSchema>[]): Message[] {
  const messages: Message[] = [];
  const assistantTurn = (): AssistantMessage => {
    const last = messages.at(-1);
    if (last?.role === "assistant") return last;
    const turn: AssistantMessage = { role: "assistant", text: "", calls: [] };
    messages.push(turn);
    return turn;
  };
  for (const item of items) {
    if ("role" in item) {
      if (item.role === "assistant") assistantTurn().text += item.content.text;
      else messages.push({ role: item.role, ...item.content });
    } else if (item.type === "function_call") {
      assistantTurn().calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
    } else if (item.type === "function_call_output") {
      messages.push({ role: "tool", callId: item.call_id, text: item.output });
    }
  }
  return messages;
}

const INCOMPLETE: Record<string, string> = { length: "max_output_tokens", content_filter: "content_filter" };

export const responsesProtocol: Protocol = {
  read(body) {
    const { model, input, tools = [] } = requestSchema.parse(body);
    return { model, messages: toMessages(input), tools: tools.map(({ name }) => name) };
  },

  write({ id, model, text, calls, usage, finishReason }) {
    const reason = INCOMPLETE[finishReason];
    const content = [{ type: "output_text", text, annotations: [] }];
    return {
      id: `resp_${id}`,
      object: "response",
      created_at: 0,
      model,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason ? { reason } : null,
      error: null,
      output: [
        { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: `scripted-${id}` },
        ...(text ? [{ type: "message", id: `msg_${id}`, role: "assistant", status: "completed", content }] : []),
        ...calls.map(({ id, ...called }) => ({ type: "function_call", id: `fc_${id}`, call_id: id, ...called })),
      ],
      usage: {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
        input_tokens_details: { cached_tokens: usage.cachedTokens, cache_write_tokens: usage.cacheWriteTokens },
      },
    };
  },
};
