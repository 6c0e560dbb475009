import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { AssistantMessage, Message } from "@/lib/ports/model";
import { alternateRoles } from "./alternate-roles";
import { ANY_ROLE_ORDER, type OptionalFields } from "./dialect";
import { errorIn, Failure, failureOf, refusal, unreadable } from "./failure";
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

const fieldsSchema = z.record(z.string(), z.json());

/** Everything in the provider's message beyond its text and calls: reasoning, and signatures by call id. */
const echoSchema = z.object({
  api: z.literal("chat"),
  fields: fieldsSchema,
  callFields: z.record(z.string(), fieldsSchema),
});

const callSchema = z.looseObject({
  id: lenientText,
  function: z.object({ name: lenientText, arguments: argumentsSchema }),
});
const partsSchema = z
  .array(z.object({ text: lenientText }))
  .transform((parts) => parts.map(({ text }) => text).join(""));

const completionSchema = z.object({
  choices: z.array(
    z.looseObject({
      finish_reason: lenientText,
      message: z
        .looseObject({
          content: z.union([z.string(), partsSchema]).catch(""),
          refusal: lenientText,
          tool_calls: z.array(callSchema).nullish(),
        })
        .nullish(),
    }),
  ),
  usage: z
    .object({
      prompt_tokens: lenientCount,
      completion_tokens: lenientCount,
      total_tokens: lenientCount,
      prompt_tokens_details: cacheDetailsSchema,
    })
    .nullable()
    .catch(null),
});

export const chatWire: Wire = {
  path: "/chat/completions",

  encode: (request, { model, effort }, optional) => ({
    model,
    tools: request.tools.length
      ? request.tools.map((tool) => ({ type: "function", function: functionOf(tool) }))
      : undefined,
    messages: inAcceptedOrder(request.messages, optional).map((message, at, { length }) =>
      encodeMessage(message, at === length - 1, optional),
    ),
    ...optional.keep({ reasoning_effort: effort, prompt_cache_key: cacheKeyOf(request) }),
  }),

  decode(body, request) {
    const { choices = [], usage } = completionSchema.safeParse(body).data ?? {};
    const [choice] = choices;
    if (!choice) throw unreadable("The body holds no readable choice");
    const { message, finish_reason: finish } = choice;
    if (errorIn(choice)) throw failureOf(200, choice);
    if (finish === "error" || finish === "insufficient_system_resource") {
      throw new Failure(`The reply ended with "${finish}"`, { status: 502 });
    }
    if (finish.startsWith("content_filter")) throw new Failure("", { status: 200, code: finish });
    if (!message) throw unreadable("The choice holds no message");
    if (message.refusal) throw refusal(message.refusal);

    const rawCalls = message.tool_calls ?? [];
    const calls = withUniqueIds(
      rawCalls.map(({ id, function: called }) => ({ id, ...called })),
      request.messages,
    );
    const echo: z.infer<typeof echoSchema> = {
      api: "chat",
      fields: fieldsBeyond(message, ["role", "content", "refusal", "tool_calls"]),
      callFields: Object.fromEntries(
        calls.map(({ id }, at) => [id, fieldsBeyond(rawCalls[at] ?? {}, ["id", "index", "type", "function"])]),
      ),
    };
    const counted = usageOf(
      usage?.prompt_tokens ?? 0,
      usage?.completion_tokens ?? 0,
      cacheDetailsSchema.parse(usage?.prompt_tokens_details),
    );
    // Gemini bills thinking as output, but counts it only in the total.
    const beyondInput = usage?.prompt_tokens ? usage.total_tokens - counted.inputTokens : 0;
    return {
      message: { role: "assistant", text: message.content, calls, echo },
      usage: { ...counted, outputTokens: Math.max(counted.outputTokens, beyondInput) },
      cutOff: /length|max_tokens|context_window/i.test(finish),
    };
  },
};

function fieldsBeyond(raw: object, known: string[]): z.infer<typeof fieldsSchema> {
  return Object.fromEntries(Object.entries(raw).filter(([name]) => !known.includes(name)));
}

function inAcceptedOrder(messages: Message[], optional: OptionalFields): Message[] {
  const alternating = alternateRoles(messages);
  if (isDeepStrictEqual(alternating, messages)) return messages;
  return optional.keep({ [ANY_ROLE_ORDER]: true })[ANY_ROLE_ORDER] ? messages : alternating;
}

function encodeMessage(message: Message, isLast: boolean, optional: OptionalFields): object {
  if (message.role === "assistant") return encodeAssistant(message, optional);
  // Claude caches only up to a mark: one ends the shared prefix, and one the history so far. An empty text takes none.
  const { text } = message;
  const endsCache = text !== "" && (isLast || (message.role !== "tool" && message.cacheBreakpoint));
  const mark = optional.keep({ cache_control: endsCache ? { type: "ephemeral" } : null });
  const content = mark.cache_control ? [{ type: "text", text, ...mark }] : contentOf(message, "text", optional);
  return message.role === "tool"
    ? { role: "tool", tool_call_id: message.callId, content }
    : { role: message.role, content };
}

function encodeAssistant({ text, calls, echo }: AssistantMessage, optional: OptionalFields): object {
  const { fields = {}, callFields = {} } = echoSchema.safeParse(echo).data ?? {};
  const toolCalls = calls.map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: sendableArguments(call) },
    ...optional.keep(callFields[call.id] ?? {}),
  }));
  return {
    role: "assistant",
    ...(calls.length ? { content: text || null, tool_calls: toolCalls } : { content: text }),
    ...optional.keep(fields),
  };
}
