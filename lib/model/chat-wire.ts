import { z } from "zod";
import type { AssistantMessage, Message } from "@/lib/ports/model";
import type { OptionalFields } from "./dialect";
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
    messages: request.messages.map((message) => encodeMessage(message, optional)),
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
    return {
      message: { role: "assistant", text: message.content, calls, echo },
      usage: usageOf(
        usage?.prompt_tokens ?? 0,
        usage?.completion_tokens ?? 0,
        cacheDetailsSchema.parse(usage?.prompt_tokens_details),
      ),
      cutOff: /length|max_tokens|context_window/i.test(finish),
    };
  },
};

function fieldsBeyond(raw: object, known: string[]): z.infer<typeof fieldsSchema> {
  return Object.fromEntries(Object.entries(raw).filter(([name]) => !known.includes(name)));
}

function encodeMessage(message: Message, optional: OptionalFields): object {
  if (message.role === "assistant") return encodeAssistant(message, optional);
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.text };
  return { role: message.role, content: contentOf(message, "text", optional) };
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
