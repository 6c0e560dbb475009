import type { BotEvent } from "@/lib/db/generated/client";
import { GitHubError } from "@/lib/github/github-error";

const GIVE_UP_AFTER_MS = 6 * 3_600_000;

/** How long to wait before handling the event again; null when this failure will not pass, or has lasted too long. */
export function retryWaitFor({ createdAt }: BotEvent, error: unknown): number | null {
  const ageMs = Date.now() - createdAt.getTime();
  if (!(error instanceof GitHubError) || ageMs > GIVE_UP_AFTER_MS) return null;
  if (error.fault === "rate_limited") return error.retryAfterMs;
  const passing = error.fault === "unreachable" || error.fault === "unclear";
  return passing ? Math.min(Math.max(ageMs, 2_000), 300_000) : null;
}
