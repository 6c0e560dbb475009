import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";

export interface PerMinute {
  /** Counts one against `key`. Resolves to the seconds to wait; 0 lets it in. */
  take(key: string): Promise<number>;
  /** Counts nothing. */
  isUsedUp(key: string): Promise<boolean>;
}

/** A rate limit that this process keeps by itself. */
export function perMinute(limit: number): PerMinute {
  const limiter = new RateLimiterMemory({ points: limit, duration: 60 });
  return {
    take: (key) =>
      limiter.consume(key).then(
        () => 0,
        ({ msBeforeNext }: RateLimiterRes) => Math.max(1, Math.ceil(msBeforeNext / 1000)),
      ),
    isUsedUp: async (key) => (await limiter.get(key))?.remainingPoints === 0,
  };
}
