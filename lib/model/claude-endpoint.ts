import { APIConnectionError, APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk/core/error";
import type { MessageCreateParamsBase } from "@anthropic-ai/sdk/resources/messages/messages";
import { claudeClient } from "./claude-client";
import type { ModelConfig } from "./config";
import { connectionFailure, Failure, failureOf, unreadable } from "./failure";
import type { Sender } from "./wire";

/** The API sends pings while the model thinks, so a silence this long is a dead connection. */
const SILENCE_MS = 5 * 60_000;

/** An error inside a stream has no status, so it gets the one that Anthropic or Bedrock gives its type. */
const STATUSES: Record<string, number> = {
  invalid_request_error: 400,
  validationException: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  throttlingException: 429,
  overloaded_error: 529,
};

/** A message is streamed, since a long one would outlast the API's limit for a plain request, and given back whole. */
export async function claudeEndpoint(config: ModelConfig, silenceMs: number = SILENCE_MS): Promise<Sender> {
  const client = await claudeClient(config, silenceMs);

  async function streamMessage(body: object, signal: AbortSignal): Promise<unknown> {
    const stream = client.messages.stream(body as MessageCreateParamsBase, { signal });
    const message = await stream.finalMessage().catch((error: unknown) => {
      const type = stream.response?.headers.get("content-type") ?? "no content type";
      throw stream.response && !type.includes("event-stream") ? unreadable(`The body is no stream (${type})`) : error;
    });
    // As plain JSON, without what the SDK hangs on its objects.
    return JSON.parse(JSON.stringify(message));
  }

  return {
    async send(path, body, outer) {
      // Each attempt has a signal of its own, so that no listener stays on the review's.
      const signal = AbortSignal.any([outer]);
      try {
        return await (body ? streamMessage(body, signal) : client.get(path, { signal }));
      } catch (error) {
        outer.throwIfAborted();
        throw toFailure(error as Error);
      }
    },
  };
}

function toFailure(error: Error): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof APIConnectionTimeoutError) return new Failure("It timed out", { code: "ETIMEDOUT" });
  if (error instanceof APIConnectionError && error.cause instanceof Error) {
    const { code = "", message } = error.cause as NodeJS.ErrnoException;
    const isSignIn = /credentials/.test(error.message) && !/^(ECONN|ETIMEDOUT|EAI_AGAIN)/.test(code);
    return isSignIn ? new Failure(`${error.message} ${message}`, { status: 401 }) : connectionFailure(error.cause);
  }
  if (error instanceof APIError && error.headers) {
    const body = error.headers.get("location") ?? error.error ?? error.message;
    return failureOf(error.status ?? STATUSES[error.type ?? ""] ?? 502, body, error.headers);
  }
  return new Failure(`The answer broke off: ${error.message}`, { code: "ECONNRESET" });
}
