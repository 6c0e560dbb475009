import { z } from "zod";
import { NetworkError } from "@/lib/network/network-error";

/** An endpoint's error or unusable response. It can contain the API key, so it never leaves this folder. */
export class Failure extends Error {
  /** Null when no HTTP answer came. */
  readonly status: number | null;
  /** The provider's codes and types, joined by spaces, or Node's code for a network error. */
  readonly code: string;
  readonly param: string;
  readonly retryAfterMs: number | null;

  constructor(message: string, details: Partial<Pick<Failure, "status" | "code" | "param" | "retryAfterMs">>) {
    super(message);
    this.status = details.status ?? null;
    this.code = details.code ?? "";
    this.param = details.param ?? "";
    this.retryAfterMs = details.retryAfterMs ?? null;
  }

  says(pattern: RegExp): boolean {
    return pattern.test(`${this.code} ${this.param} ${this.message}`);
  }
}

/** A 200 whose body is no answer: most often a web page at a wrong base URL. */
export function unreadable(what: string): Failure {
  return new Failure(what, { status: 200, code: "unreadable" });
}

/** For what `httpFetch` threw. */
export function connectionFailure(error: unknown): Failure {
  if (error instanceof NetworkError) {
    return new Failure(error.message, { code: error.isPassing ? "network_down" : "network_blocked" });
  }
  const { message, code } = error as NodeJS.ErrnoException;
  return new Failure(code && !message.includes(code) ? `${code} ${message}` : message, { code });
}

export function refusal(words: string): Failure {
  return new Failure(words, { status: 200, code: "refusal" });
}

const optionalText = z.string().optional().catch(undefined);
const errorSchema = z.object({
  message: optionalText,
  code: z.union([z.string(), z.number()]).optional().catch(undefined),
  type: optionalText,
  param: optionalText,
  /** OpenRouter keeps the upstream provider's own words here. */
  metadata: z.object({ raw: optionalText }).optional().catch(undefined),
});
const envelopeSchema = z.object({ error: z.union([z.string().min(1), z.looseObject({})]) });

/** The error in `{error}` or in Gemini's `[{error}]`. */
export function errorIn(body: unknown): unknown {
  return envelopeSchema.safeParse(Array.isArray(body) ? body[0] : body).data?.error;
}

export function failureOf(status: number, body: unknown, headers?: Headers): Failure {
  const error = errorIn(body) ?? body ?? "";
  const { message, code, type, param, metadata } = errorSchema.safeParse(error).data ?? {};
  const words = message ?? (typeof error === "string" ? error : JSON.stringify(error));
  // An error inside a 200 has its real status as its code. Without one, it counts as a 502.
  const statedStatus = /^[45]\d\d$/.test(String(code)) ? Number(code) : 502;
  return new Failure([words, metadata?.raw].filter(Boolean).join(": "), {
    status: status === 200 ? statedStatus : status,
    code: [code, type].filter(Boolean).join(" "),
    param,
    retryAfterMs: headers && retryAfterMs(headers),
  });
}

function retryAfterMs(headers: Headers): number | null {
  const after = headers.get("retry-after") ?? "";
  const readings = [
    parseFloat(headers.get("retry-after-ms") ?? ""),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? null : Math.max(0, wait);
}
