import type { Message } from "@/lib/ports/model";

const FILLER: Message = { role: "assistant", text: "Noted.", calls: [] };

/**
 * The same conversation for a chat template that insists on turns, as Mistral's do. User messages in a row are joined,
 * which keeps a shared prefix as it is. One that follows tool results gets a reply before it, and is not added to a
 * result, since agents are told not to obey what tools return. Such templates also refuse an empty reply.
 */
export function alternateRoles(messages: Message[]): Message[] {
  const turns: Message[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (message.role === "user" && last?.role === "user") {
      turns.splice(-1, 1, { role: "user", text: `${last.text}\n\n${message.text}` });
    } else if (message.role === "user" && last?.role === "tool") {
      turns.push(FILLER, message);
    } else {
      const isEmpty = message.role === "assistant" && message.calls.length === 0 && message.text.trim() === "";
      turns.push(isEmpty ? FILLER : message);
    }
  }
  return turns;
}
