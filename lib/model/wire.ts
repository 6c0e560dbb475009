import { createHash } from "node:crypto";
import { z } from "zod";
import type { Message, ModelReply, ModelRequest, ToolCall, ToolSpec, Usage } from "@/lib/ports/model";
import { parseJson } from "@/lib/util/parse-json";
import type { Effort } from "./config";
import type { OptionalFields } from "./dialect";

/** The request and response format of one API: Chat Completions or Responses. */
export interface Wire {
  path: string;
  encode(request: ModelRequest, settings: { model: string; effort: Effort | null }, optional: OptionalFields): object;
  /** Throws `Failure` for a body that holds no usable reply. */
  decode(body: unknown, request: ModelRequest): ModelReply;
}

/** Carries what a `Wire` encodes to one endpoint. */
export interface Sender {
  /** One attempt: a POST of `body`, or a GET without one. Throws `Failure`, `ModelError`, or the signal's reason. */
  send(path: string, body: object | undefined, signal: AbortSignal): Promise<unknown>;
}

export const lenientText = z.string().catch("");
export const lenientCount = z.int().nonnegative().catch(0);
export const cacheDetailsSchema = z
  .object({ cached_tokens: lenientCount, cache_write_tokens: lenientCount })
  .catch({ cached_tokens: 0, cache_write_tokens: 0 });

/** Some servers give an object in place of JSON text, and nothing for a call without arguments. */
export const argumentsSchema = z
  .unknown()
  .optional()
  .transform((value) => (typeof value === "string" ? value.trim() || "{}" : JSON.stringify(value ?? {})));

export function usageOf(input: number, outputTokens: number, cache: z.infer<typeof cacheDetailsSchema>): Usage {
  const { cached_tokens: cachedTokens, cache_write_tokens: cacheWriteTokens } = cache;
  const inCache = cachedTokens + cacheWriteTokens;
  // Some gateways count only the uncached part as input.
  return { inputTokens: inCache > input ? input + inCache : input, cachedTokens, cacheWriteTokens, outputTokens };
}

/** Gives each call an id of its own in the conversation: nine letters and digits, the only form that Mistral takes. */
export function withUniqueIds(calls: ToolCall[], history: Message[]): ToolCall[] {
  const taken = new Set(history.flatMap((message) => (message.role === "tool" ? [message.callId] : [])));
  return calls.map((call, index) => {
    const spare = `c${String(history.length).padStart(5, "0")}${String(index).padStart(3, "0")}`;
    const id = call.id && !taken.has(call.id) ? call.id : spare;
    taken.add(id);
    return { ...call, id };
  });
}

/** Local servers parse the arguments in the history, and would reject every later turn over one broken call. */
export function sendableArguments(call: ToolCall): string {
  return z.looseObject({}).safeParse(parseJson(call.arguments)).success ? call.arguments : "{}";
}

/** Gemini rejects the `$schema` key that schema generators add. */
export function functionOf({ name, description, parameters }: ToolSpec): ToolSpec {
  return { name, description, parameters: { ...parameters, $schema: undefined } };
}

/** Hashed where it is longer than the 64 characters that OpenAI allows. */
export function cacheKeyOf({ cacheKey }: ModelRequest): string | undefined {
  return cacheKey && cacheKey.length > 64 ? createHash("sha256").update(cacheKey).digest("hex") : cacheKey;
}

/** Plain text, which every server takes, unless there is a breakpoint to carry. */
export function contentOf(
  { text, cacheBreakpoint }: { text: string; cacheBreakpoint?: boolean },
  type: "text" | "input_text",
  optional: OptionalFields,
): string | object[] {
  const mark = optional.keep({ prompt_cache_breakpoint: cacheBreakpoint ? { mode: "explicit" } : null });
  return mark.prompt_cache_breakpoint ? [{ type, text, ...mark }] : text;
}
