import { Refusal } from "./replies";

const HOUR_SECONDS = 3_600;

export interface RateLimiter {
  /** Null, as on an Enterprise Server by default, is no limit. */
  perHour: number | null;
  /** @param login whose limit the request counts against; null for an anonymous one */
  apply(login: string | null, serve: () => Promise<Response>): Promise<Response>;
}

/** GitHub's primary limit. An hour starts with its first request, and a 304 is free to whoever is signed in. */
export function createRateLimiter(): RateLimiter {
  const hours = new Map<string | null, { used: number; reset: number }>();
  return {
    perHour: null,
    async apply(login, serve) {
      const limit = this.perHour ?? Infinity;
      const now = Math.floor(Date.now() / 1000);
      const known = hours.get(login);
      const hour = known && known.reset > now ? known : { used: 0, reset: now + HOUR_SECONDS };
      hours.set(login, hour);

      const response = hour.used < limit ? await serve() : new Refusal(403, "API rate limit exceeded").toResponse();
      if (response.status !== 304 || login === null) hour.used = Math.min(hour.used + 1, limit);
      const told = { ...hour, limit, remaining: limit - hour.used, resource: "core" };
      for (const [name, value] of Object.entries(told)) response.headers.set(`x-ratelimit-${name}`, String(value));
      return response;
    },
  };
}
