import { z } from "zod";
import type { Message, ToolCall } from "@/lib/ports/model";

const partSchema = z.looseObject({
  type: z.string().default("text"),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
  content: z.unknown().optional(),
});
type Part = z.infer<typeof partSchema>;

export const contentSchema = z
  .union([z.string(), z.array(partSchema)])
  .nullish()
  .transform((content): Part[] => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [])));

const ROLES = {
  system: "system",
  developer: "system",
  user: "user",
  human: "user",
  assistant: "assistant",
  tool: "tool",
} as const;

/** A message as OpenAI's or Anthropic's API has it. */
export const chatMessageSchema = z
  .object({
    role: z
      .string()
      .toLowerCase()
      .pipe(z.enum(["system", "developer", "user", "human", "assistant", "tool"])),
    content: contentSchema,
    tool_call_id: z.string().optional(),
    tool_calls: z
      .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
      .nullish(),
  })
  .transform(({ role: named, content, tool_call_id: callId = "", tool_calls }): Message[] => {
    const role = ROLES[named];
    const text = textOf(content);
    if (role === "tool") return [{ role, callId, text }];
    if (role === "assistant") {
      const calls = [
        ...(tool_calls ?? []).map(({ id, function: called }) => ({ id, ...called })),
        ...content.flatMap(callOf),
      ];
      return [{ role, text, calls }];
    }
    const results = content.filter(({ type }) => type === "tool_result");
    return [
      ...results.map((part): Message => ({
        role: "tool",
        callId: part.tool_use_id ?? "",
        text: outputOf(part.content),
      })),
      ...(text ? [{ role, text }] : []),
    ];
  });

export const NOT_TEXT = "[not shown: an image or a file]";

function textOf(parts: Part[]): string {
  const shown = parts.filter(({ type }) => !/tool_use|tool_result|thinking|reasoning/.test(type));
  return shown.map(({ text }) => text ?? NOT_TEXT).join("\n\n");
}

export function outputOf(output: unknown): string {
  const parts = contentSchema.safeParse(output).data;
  return parts ? textOf(parts) : JSON.stringify(output);
}

function callOf({ type, id = "", name = "", input }: Part): ToolCall[] {
  return type === "tool_use" ? [{ id, name, arguments: JSON.stringify(input ?? {}) }] : [];
}

/** Back into the form that `chatMessageSchema` reads. */
export function toChatMessage(message: Message): Record<string, unknown> {
  const { role, text: content } = message;
  if (message.role === "tool") return { role, content, tool_call_id: message.callId };
  if (message.role !== "assistant" || message.calls.length === 0) return { role, content };
  return {
    role,
    content,
    tool_calls: message.calls.map(({ id, ...called }) => ({ id, type: "function", function: called })),
  };
}
