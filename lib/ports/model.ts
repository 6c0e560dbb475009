import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Usage } from "@/lib/review/usage";

const toolCallSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** As the model wrote them: possibly not JSON. */
  arguments: z.string(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

const assistantMessageSchema = z.object({
  role: z.literal("assistant"),
  text: z.string(),
  calls: z.array(toolCallSchema),
  /** The provider's own form of this message (reasoning, signatures), which must go back to it unchanged. */
  echo: z.json().optional(),
  /** Kept from the reply, so that a conversation that is carried on after a crash still knows. */
  cutOff: z.boolean().optional(),
});
export type AssistantMessage = z.infer<typeof assistantMessageSchema>;

export const messageSchema = z.discriminatedUnion("role", [
  z.object({
    role: z.enum(["system", "user"]),
    text: z.string(),
    /** The prefix that several agents share ends with this message. */
    cacheBreakpoint: z.boolean().optional(),
  }),
  assistantMessageSchema,
  z.object({ role: z.literal("tool"), callId: z.string(), text: z.string() }),
]);
export type Message = z.infer<typeof messageSchema>;

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. Never sent as strict: the caller validates arguments itself. */
  parameters: Record<string, unknown>;
}

export type { Usage };

/** Why a request is not under way: others have the provider's seats, its rate limit is reached, or an attempt failed. */
export type WaitReason = "turn" | "rate_limit" | "retry";

export interface ModelRequest {
  messages: Message[];
  tools: ToolSpec[];
  /** The same for all requests that share a prefix. */
  cacheKey?: string;
  signal: AbortSignal;
  /** Wraps each wait of the request, before it is sent and between attempts. */
  whileQueued?(wait: Promise<void>, reason: WaitReason): Promise<void>;
  /** How long passing faults are waited out, where a person is waiting for the answer. */
  patienceMs?: number;
}

export function waitOffTheClock(
  request: Pick<ModelRequest, "whileQueued">,
  wait: Promise<void>,
  reason: WaitReason,
): Promise<void> {
  return request.whileQueued?.(wait, reason) ?? wait;
}

export interface ModelReply {
  message: AssistantMessage;
  usage: Usage;
  /** The output limit ended the reply, so its last call may be broken and later ones missing. */
  cutOff: boolean;
}

export interface Model {
  readonly name: string;
  /** Waits out passing faults itself. Throws `ModelError`, or the signal's reason once it is aborted. */
  complete(request: ModelRequest): Promise<ModelReply>;
}

export type ModelFault =
  | "auth"
  | "unknown_model"
  | "quota"
  | "no_tools"
  /** The request is too large for the model or its rate limit, or the server cut it silently. A smaller one can succeed. */
  | "context_exceeded"
  | "refused"
  | "rate_limited"
  | "unreachable"
  | "bad_request"
  | "bad_response";

export class ModelError extends AppError {
  constructor(
    readonly fault: ModelFault,
    message: string,
    options?: ErrorOptions,
  ) {
    super("upstream", message, options);
  }
}
