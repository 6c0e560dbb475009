import { z } from "zod";

const HOUR_MS = 3_600_000;
/** The part of the limit that polling leaves for reviews and publishing. Without a token, half of the 60 requests. */
const RESERVE = { share: 1 / 4, atLeast: 30 };
/** Of what polling may spend, the part that is spread over the hour. The rest can go at once, so that a burst slows nothing. */
const SPREAD = 2 / 3;

/** REST and GraphQL have a limit each. */
export type Resource = "core" | "graphql";

export interface RateLimit {
  resource: string;
  limit: number;
  remaining: number;
  resetMs: number;
}

const count = z.coerce.number().int().nonnegative();
const RateLimitHeaders = z
  .object({
    "x-ratelimit-resource": z.string().default("core"),
    "x-ratelimit-limit": count,
    "x-ratelimit-remaining": count,
    "x-ratelimit-reset": count,
  })
  .transform((headers): RateLimit => ({
    resource: headers["x-ratelimit-resource"],
    limit: headers["x-ratelimit-limit"],
    remaining: headers["x-ratelimit-remaining"],
    resetMs: headers["x-ratelimit-reset"] * 1000,
  }));

/** Null from an Enterprise Server that has no limit. */
export function rateLimitIn(headers: unknown): RateLimit | null {
  return RateLimitHeaders.safeParse(headers).data ?? null;
}

/** Answers to parallel requests come in any order. */
export function laterOf(known: RateLimit | undefined, heard: RateLimit): RateLimit {
  return known?.resetMs === heard.resetMs && known.remaining < heard.remaining ? known : heard;
}

/**
 * `waitMs` is how far spending has run ahead of the hour. Every poller waits that long after its turn, so all of them slow
 * down alike. GitHub's count includes every process and program that shares the limit, so we keep no count of our own.
 */
export function paceFor(rateLimit: RateLimit | null, nowMs: number): { mayPoll: boolean; waitMs: number } {
  if (!rateLimit || rateLimit.resetMs <= nowMs) return { mayPoll: true, waitMs: 0 };
  const { limit, remaining, resetMs } = rateLimit;
  const untilResetMs = Math.min(resetMs - nowMs, HOUR_MS);
  const reserve = Math.max(limit * RESERVE.share, RESERVE.atLeast);
  if (remaining <= reserve) return { mayPoll: false, waitMs: untilResetMs };
  const lastsMs = (HOUR_MS * (remaining - reserve)) / (SPREAD * (limit - reserve));
  return { mayPoll: true, waitMs: Math.max(Math.ceil(untilResetMs - lastsMs), 0) };
}
