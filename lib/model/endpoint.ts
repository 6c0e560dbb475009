import { OpenAI } from "openai/client";
import { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai/core/error";
import { fetchWhole } from "@/lib/network/http-fetch";
import { parseJson } from "@/lib/util/parse-json";
import type { ModelConfig } from "./config";
import { connectionFailure, errorIn, Failure, failureOf, unreadable } from "./failure";
import type { Sender } from "./wire";

const ATTEMPT_TIMEOUT_MS = 60 * 60_000;

/** The openai client, cut off from the environment and from its own retries, which would also retry a spent quota. */
export class Endpoint extends OpenAI implements Sender {
  constructor({ baseUrl, apiKey }: ModelConfig) {
    const url = new URL(baseUrl);
    super({
      baseURL: url.origin + url.pathname,
      defaultQuery: Object.fromEntries(url.searchParams),
      // The client insists on a key. Without one, the header is removed below.
      apiKey: apiKey ?? "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: "off",
      maxRetries: 0,
      timeout: ATTEMPT_TIMEOUT_MS,
      fetch: fetchWhole,
    });
    // Set afterwards, because the constructor mixes OPENAI_CUSTOM_HEADERS into this option.
    this._options.defaultHeaders = apiKey ? {} : { Authorization: null };
  }

  async send(path: string, body: object | undefined, signal: AbortSignal): Promise<unknown> {
    // The client leaves its listener on a signal until that is aborted, so each attempt has a signal that ends with it.
    const attempt = new AbortController();
    const options = { path, body, signal: AbortSignal.any([signal, attempt.signal]) };
    const response = await this.request({ method: body ? "post" : "get", ...options })
      .asResponse()
      .catch((error: unknown) => {
        signal.throwIfAborted();
        throw toFailure(error);
      })
      .finally(() => attempt.abort());
    const answer = parseJson(await response.text());
    if (answer === undefined) {
      const type = response.headers.get("content-type") ?? "no content type";
      throw type.includes("json")
        ? new Failure("The answer broke off", { code: "ECONNRESET" })
        : unreadable(`The body is not JSON (${type})`);
    }
    if (errorIn(answer)) throw failureOf(200, answer, response.headers);
    return answer;
  }

  /** Keeps the whole body. The client's own version drops any that is not `{error}`. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, { body: headers.get("location") ?? body ?? text }, undefined, headers);
  }
}

function toFailure(error: unknown): unknown {
  if (error instanceof APIConnectionTimeoutError) return new Failure("It timed out", { code: "ETIMEDOUT" });
  if (error instanceof APIConnectionError) return connectionFailure(error.cause);
  return error instanceof APIError ? failureOf(error.status, error.error.body, error.headers) : error;
}
