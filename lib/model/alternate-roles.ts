import type { Message } from "@/lib/ports/model";

const FILLER: Message = { role: "assistant", text: "Noted.", calls: [] };
const OPENER: Message = { role: "user", text: "Begin." };

/**
 * The same conversation for a chat template that insists on turns, as Mistral's do. Messages of one role in a row are
 * joined, which keeps a shared prefix as it is. A user message after tool results gets a reply before it, and is not
 * added to a result, since agents are told not to obey what tools return. Such templates also refuse an empty
 * reply, and a reply that opens the conversation, as one may in an imported transcript.
 */
export function alternateRoles(messages: Message[]): Message[] {
  const turns: Message[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (message.role === "user" && last?.role === "user") {
      turns.splice(-1, 1, { role: "user", text: `${last.text}\n\n${message.text}` });
    } else if (message.role === "user" && last?.role === "tool") {
      turns.push(FILLER, message);
    } else if (message.role !== "assistant") {
      turns.push(message);
    } else if (last?.role === "assistant" && last.calls.length === 0) {
      turns.splice(-1, 1, { ...message, text: `${last.text}\n\n${message.text}`.trimEnd() });
    } else {
      if (!last || last.role === "system") turns.push(OPENER);
      turns.push(message.calls.length === 0 && message.text.trim() === "" ? FILLER : message);
    }
  }
  return turns;
}
