import type { Message, ToolCall } from "@/lib/ports/model";

const REFUSED = "Error: ";

export interface AnsweredCall extends ToolCall {
  answer: string;
  /** Why it was refused; null if it was served. */
  error: string | null;
}

/** One reply of the model, with what became of its calls. It is read from the messages, so it outlives a crash. */
export interface Turn {
  text: string;
  calls: AnsweredCall[];
}

/** The answer to a call that could not be served. */
export function refusal(cause: string): string {
  return REFUSED + cause;
}

export function turnsOf(messages: Message[]): Turn[] {
  return messages.flatMap((reply, at) => {
    if (reply.role !== "assistant") return [];
    const calls = reply.calls.map((call, index) => {
      const answer = messages[at + 1 + index]?.text ?? "";
      return { ...call, answer, error: answer.startsWith(REFUSED) ? answer.slice(REFUSED.length) : null };
    });
    return { text: reply.text, calls };
  });
}
