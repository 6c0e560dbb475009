import { z } from "zod";
import type { Message } from "@/lib/ports/model";
import { chatMessageSchema, outputOf } from "./chat-messages";

/** A line of a JSONL log: Claude Code's, Codex's in its present or its earlier form, or a bare chat message. */
export const logLineSchema = z
  .looseObject({
    type: z.string().optional(),
    uuid: z.string().optional(),
    parentUuid: z.string().nullish(),
    isSidechain: z.boolean().optional(),
    isMeta: z.boolean().optional(),
    isCompactSummary: z.boolean().optional(),
    message: z.unknown().optional(),
    payload: z.unknown().optional(),
  })
  .transform((line) => ({ ...line, messages: messagesOf(line) }));
type LogLine = z.infer<typeof logLineSchema>;

const codexItemSchema = z.looseObject({
  type: z.string().default(""),
  name: z.string().default("shell"),
  call_id: z.string().default(""),
  arguments: z.string().optional(),
});

/** Lines of any other kind are the tool's own bookkeeping, or repeat a message. */
function messagesOf(line: Record<string, unknown>): Message[] {
  if ((line.type === "user" || line.type === "assistant") && line.message) return chatMessageSchema.parse(line.message);
  const raw = line.type === "response_item" ? line.payload : line;
  const item = codexItemSchema.safeParse(raw).data;
  if (!item) return [];
  const { type, name, call_id: id } = item;
  if (type === "message" || (type === "" && item.role !== undefined)) return chatMessageSchema.parse(raw);
  if (type.endsWith("_call_output")) return [{ role: "tool", callId: id, text: outputOf(item.output) }];
  if (!type.endsWith("_call") || id === "") return [];
  const args = item.arguments ?? JSON.stringify({ input: item.input ?? item.action });
  return [{ role: "assistant", text: "", calls: [{ id, name, arguments: args }] }];
}

/** The conversation as it went: without subagents, branches that were rewound, and summaries of what is there in full. */
export function readLog(lines: LogLine[]): { messages: Message[]; notes: string[] } {
  const own = lines.some((line) => !line.isSidechain && line.messages.length > 0)
    ? lines.filter((line) => !line.isSidechain)
    : lines;
  const isTyped = (line: LogLine): boolean => !line.isMeta && !!line.parentUuid && line.messages[0]?.role === "user";
  const lastTypedAfter = new Map(own.filter(isTyped).map((line) => [line.parentUuid, line]));
  const rewound = new Set<string | null | undefined>();
  const messages: Message[] = [];
  for (const line of own) {
    const wasRetyped = isTyped(line) && lastTypedAfter.get(line.parentUuid) !== line;
    if (line.uuid && (wasRetyped || rewound.has(line.parentUuid))) rewound.add(line.uuid);
    else if (!line.isCompactSummary || messages.length === 0) joinOnto(messages, line.messages);
  }
  const notes = [
    ...(own.length < lines.length ? ["The work of subagents is not part of the conversation, and was left out."] : []),
    ...(rewound.size > 0 ? ["Messages that were rewound and typed anew were left out."] : []),
  ];
  return { messages, notes };
}

/** These logs give each block of one reply a line of its own. */
function joinOnto(messages: Message[], added: Message[]): void {
  for (const message of added) {
    const last = messages.at(-1);
    if (last?.role !== "assistant" || message.role !== "assistant") messages.push(message);
    else
      Object.assign(last, {
        text: [last.text, message.text].filter(Boolean).join("\n\n"),
        calls: [...last.calls, ...message.calls],
      });
  }
}
