import { ModelError, type ModelFault } from "@/lib/ports/model";
import { mask } from "@/lib/secrets/mask";
import type { ModelConfig } from "./config";
import type { Failure } from "./failure";
import { variablesOf } from "./from-environment";
import { PROVIDERS } from "./providers";

export interface Diagnosis {
  fault: ModelFault;
  /** The cause and the fix. */
  advice: string;
  /** The total number of attempts for a request that fails this way. The default is one; a rate limit goes by time. */
  attempts?: number;
}

const QUOTA =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|credit balance is too low|reached your specified.{0,20} usage limits|insufficient (balance|credits)/i;
const OVERFLOW =
  /context_length_exceeded|exceed_context_size|string_above_max_length|maximum (context|prompt|model) length|input tokens exceed|exceeds? (the )?(model's |available |maximum )?context|longer than the context|(prompt|input) is too long|input token count.*exceeds|context (length|size|window).{0,30}(exceeded|of only)|reduce the length of the messages/i;
const NO_TOOLS =
  /(not|n't) support (tools|tool use|tool call|function call)|support tool use|(tools?|tool use|(tool|function) calling)\W* (is|are) not (supported|enabled)/i;
const UNKNOWN_MODEL =
  /model_not_found|DeploymentNotFound|model\b.{0,120}(not found|not exist)|(unknown|invalid|not a valid|no such) model|not_found_error.*model|model identifier is invalid|on-demand throughput/i;
export const ROLES_MUST_ALTERNATE =
  /roles must alternate|Unexpected role|invalid_request_message_order|must have either content or tool_calls/i;
export const NEEDS_RESPONSES = /v1\/responses|Responses API/i;

/** The first match wins. Providers disagree on statuses, so the specific codes and wordings come first. */
export function diagnose(failure: Failure, config: ModelConfig): Diagnosis {
  const { model, provider } = config;
  const variables = variablesOf(provider);
  const { status } = failure;
  if (status === null) return diagnoseNetwork(failure, variables.baseUrl);
  if (failure.code === "refusal") {
    return { fault: "refused", advice: `${model} refused to answer. Try another model.` };
  }
  if (status === 402 && failure.retryAfterMs !== null) {
    // OpenRouter holds the estimated cost of each request that is under way against the balance.
    return {
      fault: "rate_limited",
      advice: "Other requests kept the model account's balance on hold. Add credit, or run fewer reviews at once.",
    };
  }
  if (status === 402 || failure.says(QUOTA)) {
    return {
      fault: "quota",
      advice: "The model account is out of quota or credit. Add credit or raise its spending limit, then retry.",
    };
  }
  if (failure.says(/Request too large for/i)) {
    return {
      fault: "context_exceeded",
      advice: `This request alone exceeds the account's tokens per minute for ${model}. Set a context size below that limit, or raise the limit.`,
    };
  }
  if (status === 429 || failure.says(/rate_limit_exceeded/)) {
    return {
      fault: "rate_limited",
      advice: "The model endpoint's rate limit did not lift. Retry later, or raise the limit with the provider.",
    };
  }
  if (status === 413 || failure.says(OVERFLOW)) {
    return {
      fault: "context_exceeded",
      advice: `The request exceeds the context of ${model}. Set its true context size (${variables.contextTokens}), or choose a model with a larger one.`,
    };
  }
  if (failure.says(/content_filter|ResponsibleAIPolicyViolation|invalid_prompt|moderation|was flagged/i)) {
    return {
      fault: "refused",
      advice: "The provider's content filter stopped this request. Relax the filter, or use another endpoint.",
    };
  }
  if (failure.says(/enable-auto-tool-choice/)) {
    return {
      fault: "no_tools",
      advice:
        "Tool calls are turned off on this server. Start vLLM with --enable-auto-tool-choice and --tool-call-parser.",
    };
  }
  if (failure.says(ROLES_MUST_ALTERNATE)) {
    return {
      fault: "bad_request",
      advice: `The chat template of ${model} refuses this conversation. Choose a model or a template that takes tool calls.`,
    };
  }
  if (failure.says(/--jinja/)) {
    return { fault: "no_tools", advice: "Tool calls are turned off on this server. Start llama.cpp with --jinja." };
  }
  if (status !== 404 && failure.says(/tools/i) && failure.says(NEEDS_RESPONSES)) return needsResponses(model);
  if (failure.says(NO_TOOLS)) {
    return { fault: "no_tools", advice: `${model} cannot call tools, which a review needs. Choose a model that can.` };
  }
  if (failure.says(/only (supported|available) (in|on|through|via)/i) && failure.says(NEEDS_RESPONSES)) {
    return needsResponses(model);
  }
  if (status !== 401 && failure.says(UNKNOWN_MODEL)) {
    return {
      fault: "unknown_model",
      advice: `The endpoint has no model "${model}" for this key. Choose one that it has (${variables.model}); on Azure, use the deployment's name, and on Bedrock an inference profile's ID.`,
    };
  }
  if (status === 401 || status === 403 || failure.says(/invalid_api_key|API key not valid|valid API key/i)) {
    return { fault: "auth", advice: adviceOnAuth(config) };
  }
  return diagnoseStatus(status, PROVIDERS[provider].speaksMessages);
}

function adviceOnAuth({ provider, apiKey, region, cloudCredentials }: ModelConfig): string {
  if (region) {
    const credentials = cloudCredentials ? "this machine's cloud credentials" : "the key";
    return `Signing in to ${PROVIDERS[provider].label} failed. Check ${credentials}, and that the account may use this model in ${region}.`;
  }
  const variable = variablesOf(provider).apiKey;
  return apiKey
    ? `The model endpoint refused the API key. Check the key (in Settings → Connections, or ${variable}), its permissions, and that it belongs to this endpoint.`
    : `The model endpoint needs an API key. Set one in Settings → Connections, or as ${variable}.`;
}

function needsResponses(model: string): Diagnosis {
  return {
    fault: "no_tools",
    advice: `${model} calls tools only through the Responses API. Choose that API (OPENAI_API=responses), or another model.`,
  };
}

function diagnoseStatus(status: number, speaksMessages: boolean): Diagnosis {
  if (speaksMessages && [200, 404, 405].includes(status)) {
    return {
      fault: "bad_response",
      advice: "The endpoint does not serve Anthropic's Messages API. Check the base URL.",
    };
  }
  if (status === 200) {
    return {
      fault: "bad_response",
      advice: "The endpoint's answer is not that of an OpenAI-compatible API. Check the base URL: most end in /v1.",
    };
  }
  if (status < 400) {
    return { fault: "bad_request", advice: "The model endpoint redirects. Set the base URL to its new address." };
  }
  if (status === 404 || status === 405) {
    return {
      fault: "bad_request",
      advice: "The model endpoint has no such path. Check the base URL (most end in /v1) and the choice of API.",
    };
  }
  if (status >= 500 || status === 408 || status === 409) {
    return {
      fault: "unreachable",
      advice: "The model endpoint keeps failing. Retry when it has recovered.",
      attempts: 5,
    };
  }
  return { fault: "bad_request", advice: "The model endpoint rejected the request. Check the model's settings." };
}

function diagnoseNetwork(failure: Failure, variable: string): Diagnosis {
  if (failure.code.startsWith("network_")) {
    // The failure's own words name the proxy or the certificate, and the cure.
    const attempts = failure.code === "network_down" ? 3 : 1;
    return { fault: "unreachable", advice: "The model endpoint cannot be reached.", attempts };
  }
  if (failure.says(/ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH/)) {
    return {
      fault: "unreachable",
      advice: "The connection to the model endpoint keeps being cut. Check the server and any proxy before it.",
      attempts: 5,
    };
  }
  if (failure.says(/CERT|SSL|EPROTO|SIGNATURE/)) {
    return {
      fault: "unreachable",
      advice:
        "No secure connection to the model endpoint could be made. Check whether it speaks http or https; for a private certificate, set NODE_EXTRA_CA_CERTS.",
    };
  }
  return {
    fault: "unreachable",
    advice: `The model endpoint cannot be reached. Check the base URL (${variable}), and that the server is running.`,
    attempts: 3,
  };
}

const LONGEST_QUOTE = 400;

export function toModelError(failure: Failure, config: ModelConfig): ModelError {
  const { fault, advice } = diagnose(failure, config);
  const words = withoutKey(failure.message, config.apiKey).replace(/\s+/g, " ").trim().slice(0, LONGEST_QUOTE);
  const { origin, pathname } = new URL(config.baseUrl);
  const source = origin + pathname + (failure.status === null ? "" : ` answered ${failure.status}`);
  const wait = failure.retryAfterMs ? ` It asks for a wait of ${Math.ceil(failure.retryAfterMs / 1000)} s.` : "";
  return new ModelError(fault, `${advice}${wait} (${words ? `${source}: ${words}` : source})`);
}

/** Providers quote a wrong key back, whole or with its middle starred out. */
function withoutKey(words: string, apiKey: string | null): string {
  return mask(words.replace(/[\w-]{0,20}\*{4,}[\w-]*/g, "[key]"), apiKey, "[key]");
}
