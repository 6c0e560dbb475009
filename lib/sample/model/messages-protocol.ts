import { createHash } from "node:crypto";
import { z } from "zod";
import type { Message } from "@/lib/ports/model";
import type { PromptBlock } from "./prompt-cache";
import type { Protocol, Turn } from "./script";

const MAX_BREAKPOINTS = 4;
const STOP_REASONS = { stop: "end_turn", tool_calls: "tool_use", length: "max_tokens", content_filter: "refusal" };

const cacheable = { cache_control: z.strictObject({ type: z.literal("ephemeral") }).optional() };
const callId = z.string().regex(/^[\w-]+$/);
const textBlock = z.strictObject({
  type: z.literal("text"),
  text: z.string().regex(/\S/, "text content blocks must contain non-whitespace text"),
  ...cacheable,
});
const resultBlock = z.strictObject({
  type: z.literal("tool_result"),
  tool_use_id: callId,
  content: z.string(),
  ...cacheable,
});
const callBlock = z.strictObject({
  type: z.literal("tool_use"),
  id: callId,
  name: z.string().min(1),
  input: z.looseObject({}),
  ...cacheable,
});
const thinkingBlock = z
  .strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() })
  .refine(({ thinking, signature }) => signature === signatureOf(thinking), "Invalid `signature` in `thinking` block");

const turnSchema = z.discriminatedUnion("role", [
  z.strictObject({
    role: z.literal("user"),
    content: z.array(z.discriminatedUnion("type", [textBlock, resultBlock])).min(1),
  }),
  z.strictObject({
    role: z.literal("assistant"),
    content: z
      .array(z.discriminatedUnion("type", [textBlock, callBlock, thinkingBlock]))
      .min(1)
      .refine((blocks) => blocks.at(-1)?.type !== "thinking", "The final block cannot be `thinking`"),
  }),
]);
const toolSchema = z.strictObject({
  name: z.string().regex(/^[\w-]{1,128}$/),
  description: z.string().optional(),
  input_schema: z
    .looseObject({ type: z.literal("object") })
    .refine((schema) => !(schema.oneOf ?? schema.anyOf ?? schema.allOf), "No oneOf, allOf or anyOf at the top level"),
  ...cacheable,
});
const requestSchema = z.strictObject({
  model: z.string().min(1),
  max_tokens: z.int().min(1).max(64_000),
  stream: z.literal(true),
  system: z.array(textBlock).optional(),
  messages: z
    .array(turnSchema)
    .refine((turns) => turns.at(-1)?.role === "user", "The conversation must end with a user message"),
  tools: z.array(toolSchema).optional(),
  thinking: z.strictObject({ type: z.enum(["adaptive", "disabled"]) }).optional(),
  output_config: z.strictObject({ effort: z.enum(["low", "medium", "high", "xhigh", "max"]) }).optional(),
});

function signatureOf(thinking: string): string {
  return createHash("sha256").update(thinking).digest("base64");
}

function toMessages(turn: z.infer<typeof turnSchema>): Message[] {
  if (turn.role === "user") {
    return turn.content.map((block) =>
      block.type === "text"
        ? { role: "user", text: block.text }
        : { role: "tool", callId: block.tool_use_id, text: block.content },
    );
  }
  const text = turn.content.map((block) => (block.type === "text" ? block.text : "")).join("");
  const calls = turn.content.flatMap((block) =>
    block.type === "tool_use" ? { id: block.id, name: block.name, arguments: JSON.stringify(block.input) } : [],
  );
  return [{ role: "assistant", text, calls }];
}

/** What the cache sees, in its order. A change of the thinking settings spoils what follows the system prompt. */
export function promptBlocksOf(body: unknown): PromptBlock[] {
  const { model, tools = [], system = [], thinking, output_config: output, messages } = requestSchema.parse(body);
  const turns = messages.flatMap(({ role, content }) => content.map((block) => ({ role, ...block })));
  const blocks: Record<string, unknown>[] = [{ model }, ...tools, ...system, { thinking, output }, ...turns];
  return blocks.map(({ cache_control: mark, ...block }) => ({ text: JSON.stringify(block), isBreakpoint: !!mark }));
}

/** Every reply starts with signed thinking, as a model's does that decides for itself when to think. */
function eventsOf({ id, model, text, calls, usage, finishReason }: Turn): { type: string }[] {
  const thinking = `Thinking about turn ${id}.`;
  const blocks: [start: object, ...deltas: object[]][] = [
    [
      { type: "thinking", thinking: "", signature: "" },
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature: signatureOf(thinking) },
    ],
  ];
  if (text) blocks.push([{ type: "text", text: "" }, ...halves(text).map((text) => ({ type: "text_delta", text }))]);
  for (const { arguments: json, ...call } of calls) {
    const deltas = halves(json).map((half) => ({ type: "input_json_delta", partial_json: half }));
    blocks.push([{ type: "tool_use", ...call, input: {}, caller: { type: "direct" } }, ...deltas]);
  }
  const counts = {
    input_tokens: usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens,
    cache_read_input_tokens: usage.cachedTokens,
    cache_creation_input_tokens: usage.cacheWriteTokens,
    output_tokens: 1,
  };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], stop_reason: null };
  const stop = { stop_reason: STOP_REASONS[finishReason], stop_sequence: null };
  const events = [
    { type: "message_start", message: { ...message, usage: counts } },
    { type: "ping" },
    ...blocks.flatMap(([start, ...deltas], index) => [
      { type: "content_block_start", index, content_block: start },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: stop, usage: { output_tokens: usage.outputTokens } },
    { type: "message_stop" },
  ];
  return events;
}

function halves(text: string): string[] {
  return [text.slice(0, text.length / 2), text.slice(text.length / 2)];
}

export const messagesProtocol: Protocol = {
  read(body) {
    const { model, system = [], messages, tools = [] } = requestSchema.parse(body);
    const breakpoints = promptBlocksOf(body).filter(({ isBreakpoint }) => isBreakpoint).length;
    if (breakpoints > MAX_BREAKPOINTS) {
      throw new Error(
        `A maximum of ${MAX_BREAKPOINTS} blocks with cache_control may be provided. Found ${breakpoints}.`,
      );
    }
    return {
      model,
      messages: [...system.map(({ text }): Message => ({ role: "system", text })), ...messages.flatMap(toMessages)],
      tools: tools.map(({ name }) => name),
    };
  },

  write: (turn) =>
    eventsOf(turn)
      .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
      .join(""),
};
