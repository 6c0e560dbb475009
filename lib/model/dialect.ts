import { apiOf, type Api, type Effort, type ModelConfig } from "./config";
import { NEEDS_RESPONSES, ROLES_MUST_ALTERNATE } from "./diagnose";
import type { Failure } from "./failure";
import { PROVIDERS } from "./providers";

/** How to word a request for one server. It starts from the settings and learns from what the server rejects. */
export interface Dialect {
  api: Api | "messages";
  /** Responses may be tried when Chat Completions asks for it. */
  maySwitchApi: boolean;
  effort: Effort | null;
  /** Optional parameters and echoed fields that the server does not take. */
  rejected: readonly string[];
}

/** Not a field, but optional in the same way: messages go out as they are, whether or not their roles alternate. */
export const ANY_ROLE_ORDER = "any_role_order";

/** Claude's signed thinking in the history. A signature can be refused, as after a change of model or account. */
export const THINKING_BLOCKS = "thinking_blocks";

export function firstDialect(config: ModelConfig): Dialect {
  const api = PROVIDERS[config.provider].speaksMessages ? "messages" : apiOf(config);
  // Older models reject a breakpoint, and other vendors' have no use for one.
  const [, major = 0, minor = 0] = /gpt-(\d)(?:\.(\d+))?(?!\d)/i.exec(config.model) ?? [];
  const takesBreakpoints = Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 6);
  const takes = {
    prompt_cache_breakpoint: takesBreakpoints,
    cache_control: api === "messages" || /claude/i.test(config.model),
    [ANY_ROLE_ORDER]: !/stral|mixtral/i.test(config.model),
  };
  return {
    api,
    maySwitchApi: config.api === "auto" && api === "chat",
    effort: config.effort,
    rejected: Object.entries(takes).flatMap(([name, isTaken]) => (isTaken ? [] : name)),
  };
}

/** Other names by which servers speak of a parameter. */
const ALIASES: Record<string, string> = {
  reasoning_effort: "reasoning.?effort|thinking|think value",
  reasoning: "reasoning|effort",
  include: "include|encrypted.content",
  thinking: "thinking(?!.? block)",
  output_config: "output_config|effort",
  [THINKING_BLOCKS]: "signature|thinking.? blocks?",
};

/** The dialect that avoids this failure, if there is one. `optional` names what the request could have left out. */
export function adapt(sent: Dialect, optional: string[], failure: Failure, config: ModelConfig): Dialect | null {
  const { status } = failure;
  // llama.cpp gives a template's refusal as a 500.
  if (optional.includes(ANY_ROLE_ORDER) && failure.says(ROLES_MUST_ALTERNATE)) return without(sent, [ANY_ROLE_ORDER]);
  if (status !== 400 && status !== 404 && status !== 405 && status !== 422) return null;

  if (sent.api === "chat" && failure.says(NEEDS_RESPONSES)) {
    if (sent.maySwitchApi) return { ...sent, api: "responses", maySwitchApi: false };
    const canTurnOff = sent.effort !== "none" && failure.says(/reasoning_effort/);
    return canTurnOff ? { ...sent, effort: "none" } : null;
  }
  const { api } = firstDialect(config);
  if (status === 404 || status === 405) return sent.api === api ? null : { ...sent, api };

  const named = optional.filter((name) => failure.says(new RegExp(`\\b(${ALIASES[name] ?? name})\\b`, "i")));
  return named.length > 0 ? without(sent, named) : null;
}

/** What holds for the server's other conversations too. A refused signature is the matter of one. */
export function lasting(dialect: Dialect): Dialect {
  return { ...dialect, rejected: dialect.rejected.filter((name) => name !== THINKING_BLOCKS) };
}

export function without(dialect: Dialect, names: string[]): Dialect {
  return { ...dialect, rejected: [...dialect.rejected, ...names] };
}

/** Filters the optional fields of one request by a dialect, and notes which of them went out. */
export class OptionalFields {
  readonly sent = new Set<string>();

  constructor(private readonly dialect: Dialect) {}

  keep(fields: Record<string, unknown>): Record<string, unknown> {
    const kept = Object.entries(fields).filter(
      ([name, value]) => value != null && /^\w+$/.test(name) && !this.dialect.rejected.includes(name),
    );
    for (const [name] of kept) this.sent.add(name);
    return Object.fromEntries(kept);
  }
}
