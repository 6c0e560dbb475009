import type { Api } from "@/lib/model/config";
import type { Message, ToolCall, Usage } from "@/lib/ports/model";

/** A request in the same shape for every API. */
export interface ScriptedRequest {
  api: Api | "messages";
  model: string;
  messages: Message[];
  /** The names of the tools on offer. */
  tools: string[];
  headers: Record<string, string>;
  body: Record<string, unknown>;
}

export interface ScriptedAnswer {
  text?: string;
  /** String arguments are sent as they are, so they can be broken JSON. */
  calls?: { name: string; arguments: object | string }[];
  /** What is left out is estimated from the sizes, or is 0. */
  usage?: Partial<Usage>;
  finishReason?: "stop" | "tool_calls" | "length" | "content_filter";
}

/** Sent as it is, whatever its status. A string body goes as plain text, any other as JSON. */
export interface RawAnswer {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export type ScriptedReply = ScriptedAnswer | { error: RawAnswer } | { cut: true };

export type Script = (request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>;

/** A scripted answer with its defaults filled in. */
export interface Turn {
  id: string;
  model: string;
  text: string;
  calls: ToolCall[];
  usage: Usage;
  finishReason: NonNullable<ScriptedAnswer["finishReason"]>;
}

export interface Protocol {
  /** Throws `ZodError` for a body that a provider would reject. */
  read(body: unknown): Pick<ScriptedRequest, "model" | "messages" | "tools">;
  /** A JSON body, or the text of an event stream. */
  write(turn: Turn): object | string;
}
