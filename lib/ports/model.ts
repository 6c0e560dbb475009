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

export interface ModelRequest {
  messages: Message[];
  tools: ToolSpec[];
  /** The same for all requests that share a prefix. */
  cacheKey?: string;
  signal: AbortSignal;
  /** Wraps the wait of a request that must stand in line before it is sent. */
  whileQueued?(wait: Promise<void>): Promise<void>;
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
