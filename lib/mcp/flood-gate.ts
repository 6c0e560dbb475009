import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";

export const REQUESTS_PER_MINUTE = 300;

const counts = new LRUCache<string, number>({ max: 10_000, ttl: 60_000, noUpdateTTL: true });

/** Counts a request against whatever token it shows, valid or not. Returns the seconds to wait; 0 lets it in. */
export function secondsToWait(token: string): number {
  const key = createHash("sha256").update(token).digest("base64");
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count > REQUESTS_PER_MINUTE ? Math.max(1, Math.ceil(counts.getRemainingTTL(key) / 1000)) : 0;
}
