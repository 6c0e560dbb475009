import type { Message, ModelReply, ModelRequest, Usage } from "@/lib/ports/model";

const NON_ASCII_RUN = /[^\0-\x7f]+/g;
const FIRST_CJK_CODE = 0x2e80;

/** Errs a little high: code takes about 3.5 characters a token, other alphabets 2, and CJK and emoji 1. */
export function estimateTokens(text: string): number {
  let ascii = text.length;
  let tokens = 0;
  for (const [run] of text.matchAll(NON_ASCII_RUN)) {
    ascii -= run.length;
    for (let at = 0; at < run.length; at++) tokens += run.charCodeAt(at) >= FIRST_CJK_CODE ? 1 : 0.5;
  }
  return Math.ceil(tokens + ascii / 3.5);
}

export function promptTokensOf(messages: Message[]): number {
  const textOf = (message: Message): string =>
    (message.role === "assistant" ? JSON.stringify(message.calls) : "") + message.text;
  return messages.reduce((sum, message) => sum + estimateTokens(textOf(message)), 0);
}

/**
 * No request is free, so a count of 0 means that the server left it out. Our estimate is used instead, or no budget
 * would ever run out.
 */
export function completeUsage({ messages, tools }: ModelRequest, { message, usage }: ModelReply): Usage {
  if (usage.inputTokens > 0 && usage.outputTokens > 0) return usage;
  return {
    ...usage,
    inputTokens: usage.inputTokens || promptTokensOf(messages) + estimateTokens(JSON.stringify(tools)),
    outputTokens: usage.outputTokens || promptTokensOf([message]),
    estimated: true,
  };
}
