import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import type { Message } from "@/lib/ports/model";
import { redact } from "@/lib/secrets/redact";
import { groupBy } from "@/lib/util/collections";
import { logLineSchema, readLog } from "./agent-logs";
import { chatMessageSchema, contentSchema, NOT_TEXT, outputOf } from "./chat-messages";
import { requireSubject, type Transcript } from "./transcript";

const NO_RESULT = "(No result was recorded.)";
const chatSchema = z.object({ system: contentSchema, messages: z.array(chatMessageSchema) });

/** Reads chat messages in JSON, a Claude Code or Codex log, or a Markdown document. `name` is the file's. */
export async function readTranscript(name: string, text: string): Promise<Transcript> {
  const isData =
    /\.(jsonl?|ndjson)$/i.test(name) || (!/\.(md|markdown|txt)$/i.test(name) && /^\s*(\{|\[\s*[{\]])/.test(text));
  if (!isData || text.trim() === "") return finish([{ role: "user", text: text.replace(/\r\n?/g, "\n") }], false, []);

  const lines = text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? [{ line, number: index + 1 }] : []));
  const isLog = /\.(jsonl|ndjson)$/i.test(name) || (lines.length > 1 && /^\s*\{.*\}\s*$/.test(lines[0]?.line ?? ""));
  if (!isLog)
    return transcriptOfChat(
      name,
      reading(name, () => JSON.parse(text)),
    );
  const log = lines.map(({ line, number }) =>
    reading(`${name}, line ${number},`, () => logLineSchema.parse(JSON.parse(line))),
  );
  const { messages, notes } = readLog(log);
  if (messages.length === 0)
    throw new AppError(
      "invalid",
      `${name} holds no message in a form that is known: chat messages, Claude Code's or Codex's.`,
    );
  return finish(messages, true, notes);
}

/** @param value a list of messages, or an object with one under `messages` */
export async function transcriptOfChat(name: string, value: unknown): Promise<Transcript> {
  const { system, messages } = reading(name, () =>
    chatSchema.parse(Array.isArray(value) ? { messages: value } : value),
  );
  const opening: Message[] = system.length > 0 ? [{ role: "system", text: outputOf(system) }] : [];
  return finish([...opening, ...messages.flat()], true, []);
}

function reading<Value>(what: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue
      ? `${z.core.toDotPath(issue.path) || "the top"}: ${issue.message}`
      : `it is not valid JSON (${messageOf(error)})`;
    throw new AppError("invalid", `${what} cannot be parsed as a conversation: ${cause}.`);
  }
}

async function finish(read: Message[], forked: boolean, notes: string[]): Promise<Transcript> {
  const paired = pairResults(
    read.filter(
      (message) =>
        message.text !== "" || message.role === "tool" || (message.role === "assistant" && message.calls.length > 0),
    ),
  );
  requireSubject(paired);
  const messages = await Promise.all(paired.map(redactMessage));
  const more = [
    ...(messages.some(({ text }) => text.includes(NOT_TEXT))
      ? ["Images and attached files were left out, and are marked where they stood."]
      : []),
    ...(JSON.stringify(messages) === JSON.stringify(paired) ? [] : ["Secrets were redacted."]),
  ];
  return { messages, forked, notes: [...notes, ...more] };
}

/** Providers want each call's result right after it. A log that is saved during a call lacks the last one. */
function pairResults(messages: Message[]): Message[] {
  const resultsOf = groupBy(messages.entries(), ([, message]) => (message.role === "tool" ? message.callId : null));
  const taken = new Set<Message>();
  return messages.flatMap((message, index): Message[] => {
    if (message.role === "tool")
      return taken.has(message) ? [] : [{ role: "user", text: `A tool returned:\n${message.text}` }];
    if (message.role !== "assistant") return [message];
    const results = message.calls.map(({ id }): Message => {
      const result = resultsOf.get(id)?.find(([at, other]) => at > index && !taken.has(other))?.[1];
      if (result) taken.add(result);
      return result ?? { role: "tool", callId: id, text: NO_RESULT };
    });
    return [message, ...results];
  });
}

async function redactMessage(message: Message): Promise<Message> {
  const text = await redact(message.text);
  if (message.role !== "assistant") return { ...message, text };
  const calls = message.calls.map(async (call) => ({ ...call, arguments: await redact(call.arguments) }));
  return { ...message, text, calls: await Promise.all(calls) };
}
