import pLimit from "p-limit";
import { env } from "@/lib/config/env";

const running = pLimit(1);

/** Each sandbox may take all that its limits allow, so only a few run at once. An abort ends the wait for a turn. */
export function takeTurn<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener("abort", giveUp, { once: true });
    running.concurrency = env("CONTROL_CENTER_SANDBOX_CONCURRENCY");
    running(() => {
      signal.removeEventListener("abort", giveUp);
      signal.throwIfAborted();
      return work();
    }).then(resolve, reject);
  });
}
