import { z } from "zod";
import type { AssistantMessage, Message, ToolCall } from "@/lib/ports/model";
import type { OptionalFields } from "./dialect";
import { Failure, refusal, unreadable } from "./failure";
import {
  argumentsSchema,
  cacheDetailsSchema,
  cacheKeyOf,
  contentOf,
  functionOf,
  lenientCount,
  lenientText,
  sendableArguments,
  usageOf,
  withUniqueIds,
  type Wire,
} from "./wire";

const itemsSchema = z.array(z.record(z.string(), z.json()));

/** The output items, whole: the server stores nothing, so encrypted reasoning and phases travel with each request. */
const echoSchema = z.object({ api: z.literal("responses"), items: itemsSchema });

const callSchema = z.object({ call_id: lenientText, name: lenientText, arguments: argumentsSchema });
const partsSchema = z.array(z.object({ text: lenientText, refusal: lenientText })).catch([]);

const responseSchema = z.object({
  status: lenientText,
  incomplete_details: z.object({ reason: lenientText }).catch({ reason: "" }),
  output: itemsSchema,
  usage: z
    .object({ input_tokens: lenientCount, output_tokens: lenientCount, input_tokens_details: cacheDetailsSchema })
    .nullable()
    .catch(null),
});

export const responsesWire: Wire = {
  path: "/responses",

  encode: (request, { model, effort }, optional) => ({
    model,
    store: false,
    // Unlike Chat Completions, this API takes a tool as strict unless told otherwise.
    tools: request.tools.length
      ? request.tools.map((tool) => ({ type: "function", ...functionOf(tool), strict: false }))
      : undefined,
    input: request.messages.flatMap((message) => encodeMessage(message, optional)),
    ...optional.keep({
      include: ["reasoning.encrypted_content"],
      reasoning: effort && { effort },
      prompt_cache_key: cacheKeyOf(request),
    }),
  }),

  decode(body, request) {
    const response = responseSchema.safeParse(body).data;
    if (!response) throw unreadable("The body holds no readable output");
    const { status, output, usage, incomplete_details: incomplete } = response;
    if (incomplete.reason === "content_filter") throw new Failure("", { status: 200, code: incomplete.reason });
    if (status === "failed" || status === "cancelled") {
      throw new Failure(`The reply ended with "${status}"`, { status: 502 });
    }
    const parts = output.flatMap((item) => (item.type === "message" ? partsSchema.parse(item.content) : []));
    const refused = parts.find((part) => part.refusal);
    if (refused) throw refusal(refused.refusal);

    const callItems = output.filter((item) => item.type === "function_call");
    const calls = withUniqueIds(
      callItems.map((item) => callSchema.parse(item)).map(({ call_id: id, ...called }) => ({ id, ...called })),
      request.messages,
    );
    const items = output.map((item) => {
      const call = calls[callItems.indexOf(item)];
      return call ? { ...item, ...encodeCall(call) } : item;
    });
    return {
      message: {
        role: "assistant",
        text: parts.map(({ text }) => text).join("\n"),
        calls,
        echo: { api: "responses", items },
      },
      usage: usageOf(
        usage?.input_tokens ?? 0,
        usage?.output_tokens ?? 0,
        cacheDetailsSchema.parse(usage?.input_tokens_details),
      ),
      cutOff: status === "incomplete",
    };
  },
};

function encodeCall(call: ToolCall): Record<string, string> {
  return { type: "function_call", call_id: call.id, name: call.name, arguments: sendableArguments(call) };
}

function encodeMessage(message: Message, optional: OptionalFields): object[] {
  if (message.role === "assistant") return encodeAssistant(message);
  if (message.role === "tool") return [{ type: "function_call_output", call_id: message.callId, output: message.text }];
  return [{ role: message.role, content: contentOf(message, "input_text", optional) }];
}

function encodeAssistant({ text, calls, echo }: AssistantMessage): object[] {
  const echoed = echoSchema.safeParse(echo).data?.items;
  if (!echoed) return [...(text ? [{ role: "assistant", content: text }] : []), ...calls.map(encodeCall)];
  const items = echoed.filter((item) => item.type !== "function_call" || calls.some(({ id }) => id === item.call_id));
  // The API rejects reasoning that nothing follows, which is how a cut-off reply can end.
  return items.slice(0, items.findLastIndex((item) => item.type !== "reasoning") + 1);
}
