import { setTimeout as sleep } from "node:timers/promises";
import type { ModelConfig } from "./config";
import { diagnose, toModelError } from "./diagnose";
import type { Failure } from "./failure";

/** Rejects once the signal is aborted. */
export type Wait = (ms: number, signal: AbortSignal) => Promise<void>;

const FIRST_WAIT_MS = 500;
const LONGEST_RETRY_AFTER_MS = 120_000;

/** For one request: waits after each temporary failure, and throws `ModelError` when another attempt is pointless. */
export function createBackoff(
  config: ModelConfig,
  signal: AbortSignal,
  wait: Wait = (ms) => sleep(ms, undefined, { signal: AbortSignal.any([signal]) }),
): (failure: Failure) => Promise<void> {
  let failures = 0;
  return async (failure) => {
    const { attempts = 1 } = diagnose(failure, config);
    // The jitter keeps parallel reviewers from returning at the same instant.
    const ms = failure.retryAfterMs ?? FIRST_WAIT_MS * 2 ** failures * (1 + Math.random() / 4);
    if (++failures >= attempts || ms > LONGEST_RETRY_AFTER_MS) throw toModelError(failure, config);
    await wait(ms, signal).finally(() => signal.throwIfAborted());
  };
}
