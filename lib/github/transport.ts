import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import type { z } from "zod";
import { answerIn, notGitHub, sortFailure, withoutToken, type Purpose } from "./failures";
import { GitHubError } from "./github-error";
import { rateLimitIn, type RateLimit } from "./rate-limit";
import { sameHostFetch } from "./same-host-fetch";
import type { GitHubConfig } from "./types";

export interface Call<T> extends Purpose {
  method?: "GET" | "POST" | "PUT" | "PATCH";
  /** A path below the API root, or a whole URL on its host. */
  url: string;
  body?: object;
  schema: z.ZodType<T>;
  /** Hears what each answer says of the rate limit, a 304 and a refusal included. */
  onRateLimit?(rateLimit: RateLimit): void;
}

export interface Reply<T> {
  data: T;
  header(name: string): string | null;
}

/** `token` is sent as a bearer token; null sends none. */
export interface Transport {
  /** For a call that is safe to repeat: it retries temporary failures and waits out a short rate limit. */
  read<T>(call: Call<T>, token: string | null): Promise<Reply<T>>;
  /** Null when GitHub still has `etag`. */
  readIfChanged<T>(call: Call<T>, token: string | null, etag: string): Promise<Reply<T> | null>;
  /** Sent once, whatever happens. */
  write<T>(call: Call<T>, token: string | null): Promise<Reply<T>>;
}

type RawReply = Awaited<ReturnType<Octokit["request"]>>;

const LONGEST_WAIT_SECONDS = 10;
const RETRIES = 2;
/** The throttling plugin takes every GraphQL query for a write, and would hold each back for a second. */
const UNPACED = { key: () => ({ schedule: async (): Promise<void> => {} }) };

export function createTransport(config: GitHubConfig): Transport {
  const { once, patient } = createClients(config.apiUrl.replace(/\/+$/, ""));

  async function send(client: Octokit, call: Call<unknown>, token: string | null, etag?: string): Promise<RawReply> {
    const { origin } = new URL(call.url, config.apiUrl);
    if (origin !== new URL(config.apiUrl).origin) throw notGitHub(config, `it links to ${origin}`);
    const headers = {
      "x-github-api-version": "2022-11-28",
      ...(token && { authorization: `Bearer ${token}` }),
      ...(etag && { "if-none-match": etag }),
    };
    function hear(answer: { headers: unknown } | null): void {
      const rateLimit = rateLimitIn(answer?.headers);
      if (rateLimit) call.onRateLimit?.(rateLimit);
    }
    try {
      const raw = await client.request({ method: call.method ?? "GET", url: call.url, data: call.body, headers });
      hear(raw);
      return raw;
    } catch (error) {
      const answer = answerIn(error);
      hear(answer);
      if (answer?.status === 304) return { status: 304, url: call.url, headers: {}, data: null };
      throw sortFailure(error, call, config, token);
    }
  }

  function parse<T>(call: Call<T>, raw: RawReply, token: string | null, unreadable: () => GitHubError): Reply<T> {
    if (raw.status >= 300) {
      throw notGitHub(config, `it redirects to ${URL.parse(raw.headers.location ?? "", config.apiUrl)?.origin}`);
    }
    try {
      const parsed = call.schema.safeParse(raw.data);
      if (!parsed.success) throw unreadable();
      return { data: parsed.data, header: (name) => raw.headers[name]?.toString() ?? null };
    } catch (error) {
      // GraphQL's schemas throw the refusal that came inside a 200.
      throw error instanceof GitHubError ? withoutToken(error, token) : error;
    }
  }

  function parseRead<T>(call: Call<T>, raw: RawReply, token: string | null): Reply<T> {
    return parse(call, raw, token, () => notGitHub(config, `an unexpected reply when asked to ${call.action}`));
  }

  return {
    read: async (call, token) => parseRead(call, await send(patient, call, token), token),
    async readIfChanged(call, token, etag) {
      const raw = await send(patient, call, token, etag);
      return raw.status === 304 ? null : parseRead(call, raw, token);
    },
    write: async (call, token) =>
      parse(
        call,
        await send(once, call, token),
        token,
        () => new GitHubError("unclear", `GitHub's reply could not be read when it was asked to ${call.action}.`),
      ),
  };
}

function createClients(baseUrl: string): { once: Octokit; patient: Octokit } {
  const ignore = (): void => {};
  const options = {
    baseUrl,
    userAgent: "control-center",
    request: { fetch: sameHostFetch },
    // Every failure is thrown, and Octokit would also print it, a 304 included.
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  };
  const waitIfShort = (seconds: number, _request: unknown, _client: unknown, retries: number): boolean =>
    seconds <= LONGEST_WAIT_SECONDS && retries < RETRIES;

  return {
    once: new Octokit(options),
    patient: new (Octokit.plugin(retry, throttling))({
      ...options,
      retry: { retries: RETRIES, retryAfterBaseValue: 200, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
      throttle: { id: baseUrl, write: UNPACED as never, onRateLimit: waitIfShort, onSecondaryRateLimit: waitIfShort },
    }),
  };
}
