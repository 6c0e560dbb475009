import { setTimeout as sleep } from "node:timers/promises";
import { logger } from "@/lib/config/logger";
import { GitHubError } from "@/lib/github/github-error";
import { WRITE_GAP_MS, findWrite, sendWrite, type AnyWrite, type Destination, type Receipt } from "./github-writes";

const LONGEST_LOOK_GAP_MS = 60_000;
/** A minute after a write was claimed, it may be given up and sent anew. Its request takes up to 20 seconds of that. */
const SEND_WITHIN_MS = 30_000;

export interface WriteState {
  state: "planned" | "sending" | "sent";
  attemptedAt: Date | null;
}

/** One write, and how its owner, a publication or the bot, records each outcome. */
export interface Delivery {
  write: AnyWrite;
  /** The login that posts it. A copy of its marker from anyone else proves nothing. */
  sender: string;
  connect(): Promise<Destination>;
  /** Moves it from `planned` to `sending`. Only the caller that gets the time of that may send it. */
  claim(destination: Destination): Promise<Date | null>;
  /** Gives the wait before the owner's next step. */
  arrived(receipt: Receipt): Promise<number>;
  /** It may or may not be on GitHub. */
  unclear(): Promise<void>;
  /** A look did not find it; `looked` is false when the look itself failed. Gives a wait to replace the usual one. */
  missed(looked: boolean): Promise<number | null>;
  /** Nothing was stored. `from` is the state that this worker knows it to be in; in any other, it is another worker's. */
  refused(from: "planned" | "sending", error: unknown): Promise<number>;
}

/**
 * Sends a planned write, or looks for one that may have left. It is safe to call again after a crash at any point,
 * and from two workers at once.
 *
 * @returns how long to wait before the next step
 */
export function deliver(delivery: Delivery, row: WriteState): Promise<number> {
  return row.state === "planned" ? attempt(delivery) : look(delivery, row.attemptedAt ?? new Date());
}

/** Takes steps in this process, with the waits that they ask for, until there is none left. */
export async function seeThrough(step: () => Promise<number | null>, signal: AbortSignal): Promise<void> {
  for (let waitMs = await step(); waitMs !== null; waitMs = await step()) await sleep(waitMs, undefined, { signal });
}

async function attempt(delivery: Delivery): Promise<number> {
  let destination: Destination;
  try {
    destination = await delivery.connect();
    const claimedAt = await delivery.claim(destination);
    // A worker that was frozen meanwhile leaves the write as a crash would.
    if (!claimedAt || Date.now() - claimedAt.getTime() > SEND_WITHIN_MS) return 0;
  } catch (error) {
    return delivery.refused("planned", error);
  }

  let receipt: Receipt;
  try {
    receipt = await sendWrite(destination, delivery.write, delivery.sender);
  } catch (error) {
    if (error instanceof GitHubError && error.fault !== "unclear") return delivery.refused("sending", error);
    await delivery.unclear();
    return WRITE_GAP_MS;
  }
  return delivery.arrived(receipt);
}

async function look(delivery: Delivery, attemptedAt: Date): Promise<number> {
  const { write, sender } = delivery;
  let waitMs = Math.min(Math.max((Date.now() - attemptedAt.getTime()) / 4, WRITE_GAP_MS), LONGEST_LOOK_GAP_MS);
  let looked = false;
  try {
    const receipt = await findWrite(await delivery.connect(), write, sender);
    if (receipt) return await delivery.arrived(receipt);
    looked = true;
  } catch (err) {
    logger.warn({ err, marker: write.key }, "Could not look for a write on GitHub");
    if (err instanceof GitHubError) waitMs = Math.max(waitMs, err.retryAfterMs ?? 0);
  }
  return (await delivery.missed(looked)) ?? Math.round(waitMs);
}
