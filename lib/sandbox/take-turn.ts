import pLimit from "p-limit";
import { env } from "@/lib/config/env";
import { inTurn } from "@/lib/util/in-turn";

const running = pLimit(1);

/** Each sandbox may take all that its limits allow, so only a few run at once. An abort ends the wait for a turn. */
export function takeTurn<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  running.concurrency = env("CONTROL_CENTER_SANDBOX_CONCURRENCY");
  return inTurn(running, signal, work);
}
