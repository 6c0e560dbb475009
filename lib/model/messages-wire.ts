import { z } from "zod";
import type { AssistantMessage, Message, ToolCall } from "@/lib/ports/model";
import type { Effort } from "./config";
import { THINKING_BLOCKS, type OptionalFields } from "./dialect";
import { refusal, unreadable } from "./failure";
import { functionOf, lenientCount, lenientText, sendableArguments, withUniqueIds, type Wire } from "./wire";

const blockSchema = z.object({ type: z.string() }).catchall(z.json());
type Block = z.infer<typeof blockSchema>;

const answerSchema = z.object({
  content: z.array(blockSchema),
  stop_reason: lenientText,
  stop_details: z.object({ explanation: lenientText }).catch({ explanation: "" }),
  usage: z.object({
    input_tokens: lenientCount,
    cache_read_input_tokens: lenientCount,
    cache_creation_input_tokens: lenientCount,
    output_tokens: lenientCount,
  }),
});

/** A reply's blocks in their order. A call is only its id here, since the message has the rest. */
const echoSchema = z.object({ api: z.literal("messages"), blocks: z.array(blockSchema) });

interface Turn {
  role: "user" | "assistant";
  content: Block[];
}

/** The API demands a limit, and thinking counts against it. Every Claude from version 4 takes this one. */
const MAX_TOKENS = 32_000;
const MAX_TOKENS_FOR_LONG_THINKING = 64_000;

/** Anthropic's Messages API, which Bedrock and Vertex serve too. */
export const messagesWire: Wire = {
  path: "/v1/messages",

  encode({ messages, tools }, { model, effort }, optional) {
    const system = messages.flatMap(({ role, text }) => (role === "system" ? textBlock(text) : []));
    const { turns, sharedEnd } = turnsOf(messages, optional);
    const [newest, previous] = turns.filter(({ role }) => role === "user").reverse();
    // Four is the limit. The previous request's end is among them because the cache looks back only 20 blocks from a
    // breakpoint, and one turn of many calls adds more.
    for (const block of [system.at(-1), sharedEnd, previous?.content.at(-1), newest?.content.at(-1)]) {
      if (block) Object.assign(block, optional.keep({ cache_control: { type: "ephemeral" } }));
    }
    const specs = tools.map(functionOf).map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }));
    return {
      model,
      max_tokens: effort === "xhigh" || effort === "max" ? MAX_TOKENS_FOR_LONG_THINKING : MAX_TOKENS,
      system: system.length > 0 ? system : undefined,
      messages: turns,
      tools: specs.length > 0 ? specs : undefined,
      ...optional.keep(thinkingAt(effort)),
    };
  },

  decode(body, { messages }) {
    const answer = answerSchema.safeParse(body).data;
    if (!answer) throw unreadable("The body holds no message");
    const { content, stop_reason: stopReason, usage } = answer;
    if (stopReason === "refusal") throw refusal(answer.stop_details.explanation);
    const cutOff = stopReason === "max_tokens" || stopReason === "model_context_window_exceeded";
    const uses = content.filter(({ type }) => type === "tool_use");
    const calls = withUniqueIds(
      uses.map((use) => decodeCall(use, cutOff && use === content.at(-1))),
      messages,
    );
    const blocks = content.map((block) =>
      block.type === "tool_use" ? { type: block.type, id: calls[uses.indexOf(block)]?.id ?? "" } : block,
    );
    const text = content.map((block) => (block.type === "text" ? lenientText.parse(block.text) : "")).join("");
    const { cache_read_input_tokens: cachedTokens, cache_creation_input_tokens: cacheWriteTokens } = usage;
    return {
      message: { role: "assistant", text, calls, echo: { api: "messages", blocks } },
      usage: {
        // `input_tokens` counts only what follows the last breakpoint.
        inputTokens: usage.input_tokens + cachedTokens + cacheWriteTokens,
        cachedTokens,
        cacheWriteTokens,
        outputTokens: usage.output_tokens,
      },
      cutOff,
    };
  },
};

function thinkingAt(effort: Effort | null): Record<string, unknown> {
  if (effort === null) return {};
  if (effort === "none") return { thinking: { type: "disabled" } };
  return { thinking: { type: "adaptive" }, output_config: { effort: effort === "minimal" ? "low" : effort } };
}

/** The SDK completes the JSON of a call that was cut. It is left open again, so that half a call is never run. */
function decodeCall({ id, name, input }: Block, isCut: boolean): ToolCall {
  const json = JSON.stringify(input ?? {});
  return { id: lenientText.parse(id), name: lenientText.parse(name), arguments: isCut ? json.slice(0, -1) : json };
}

/** Neighbours of one role become one turn, as the results of parallel calls must. */
function turnsOf(messages: Message[], optional: OptionalFields): { turns: Turn[]; sharedEnd: Block | undefined } {
  const turns: Turn[] = [];
  let sharedEnd: Block | undefined;
  for (const message of messages) {
    if (message.role === "system") continue;
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = blocksOf(message, optional);
    if (message.role === "user" && message.cacheBreakpoint) sharedEnd = content.at(-1);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return { turns, sharedEnd };
}

function blocksOf(message: Message, optional: OptionalFields): Block[] {
  if (message.role === "assistant") return encodeAssistant(message, optional);
  if (message.role !== "tool") return textBlock(message.text);
  return [{ type: "tool_result", tool_use_id: sendableId(message.callId), content: message.text }];
}

/** A reply that came through another API has no blocks to send back, and is built from its text and calls. */
function encodeAssistant({ text, calls, echo }: AssistantMessage, optional: OptionalFields): Block[] {
  const echoed = echoSchema.safeParse(echo).data?.blocks;
  if (!echoed) return [...textBlock(text), ...calls.map(encodeCall)];
  // A reply that was cut while thinking has no signature, and a turn may not end with thinking.
  if (calls.length === 0 && !text.trim()) return [];
  return echoed.flatMap((block) => {
    if (block.type === "tool_use") return calls.filter(({ id }) => id === block.id).map(encodeCall);
    if (block.type === "text") return textBlock(lenientText.parse(block.text));
    return block.signature !== "" && optional.keep({ [THINKING_BLOCKS]: true })[THINKING_BLOCKS] ? [block] : [];
  });
}

function encodeCall(call: ToolCall): Block {
  return { type: "tool_use", id: sendableId(call.id), name: call.name, input: JSON.parse(sendableArguments(call)) };
}

/** Other providers' ids can hold dots and colons, which this API rejects. */
function sendableId(id: string): string {
  return id.replace(/[^\w-]/g, (character) => `-${character.charCodeAt(0)}`);
}

/** The API rejects a blank one. */
function textBlock(text: string): Block[] {
  return text.trim() ? [{ type: "text", text }] : [];
}
