import { waitOffTheClock, type ModelRequest } from "@/lib/ports/model";
import type { ModelConfig } from "./config";
import { diagnose, toModelError } from "./diagnose";
import type { Failure } from "./failure";
import { paceOf, systemClock, withJitter, type Clock } from "./pace";

const FIRST_WAIT_MS = 500;
const LONGEST_OWN_WAIT_MS = 15_000;
/** A limit under which nothing was served for this long is not one of requests or tokens a minute. */
const LONGEST_STANDSTILL_MS = 10 * 60_000;
/** For a request that is refused again and again while others are served. */
const PATIENCE_MS = 60 * 60_000;

/** For one request: waits after each temporary failure, and throws `ModelError` when another attempt is pointless. */
export function createBackoff(
  config: ModelConfig,
  signal: AbortSignal,
  { whileQueued, patienceMs = PATIENCE_MS }: Pick<ModelRequest, "whileQueued" | "patienceMs"> = {},
  clock: Clock = systemClock,
): (failure: Failure) => Promise<void> {
  const pace = paceOf(config, clock);
  const askedAt = clock.now();
  let refusals = 0;
  let faults = 0;
  return async (failure) => {
    const { fault, attempts = 1 } = diagnose(failure, config);
    const isLimited = fault === "rate_limited";
    const doubling = Math.min(FIRST_WAIT_MS * 2 ** (isLimited ? refusals++ : faults++), LONGEST_OWN_WAIT_MS);
    // `Retry-After` is a minimum: it is true only if nobody else is waiting for the same room.
    const ms = Math.max(failure.retryAfterMs ?? 0, doubling);
    const stalledAt = isLimited ? pace.noteRefused() : clock.now();
    const giveUpAt = Math.min(stalledAt + LONGEST_STANDSTILL_MS, askedAt + patienceMs);
    if (clock.now() + ms > giveUpAt || (!isLimited && faults >= attempts)) throw toModelError(failure, config);

    if (!isLimited) return waitOffTheClock({ whileQueued }, clock.wait(withJitter(ms), signal), "retry");
    pace.pauseFor(withJitter(ms));
    await waitOffTheClock({ whileQueued }, pace.turn(signal), "rate_limit");
  };
}
