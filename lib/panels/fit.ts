import { promptTokensOf } from "@/lib/model/estimate-tokens";
import { AppError } from "@/lib/app-error";
import type { Message } from "@/lib/ports/model";
import type { AgentModel } from "@/lib/ports/ports";

/** The rest is for what the agent reads, and for its answer. */
const SUBJECT_SHARE_OF_CONTEXT = 0.7;

/** A panel judges the whole of its subject or nothing. `fix` completes "Use a model with a larger context, or …". */
export function requireFit(what: string, messages: Message[], { model, contextTokens }: AgentModel, fix: string): void {
  const size = promptTokensOf(messages);
  const room = Math.floor(contextTokens * SUBJECT_SHARE_OF_CONTEXT);
  if (size <= room) return;
  const count = (tokens: number): string => tokens.toLocaleString("en-US");
  throw new AppError(
    "too_large",
    `${what} is too large for ${model.name}: about ${count(size)} tokens, where its context leaves room for ${count(room)}. Nothing was cut. Use a model with a larger context, or ${fix}.`,
  );
}
