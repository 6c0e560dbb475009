import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { inTurn } from "@/lib/util/in-turn";
import type { ModelConfig } from "./config";

export interface Clock {
  now(): number;
  /** Rejects with the signal's reason once it is aborted. */
  wait(ms: number, signal: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  wait: (ms, signal) =>
    sleep(ms, undefined, { signal: AbortSignal.any([signal]) }).catch(() => signal.throwIfAborted()),
};

/** Long enough for a refusal to come back, and so to hold up the next request. */
const GAP_MS = 250;
/** A limit has lifted once this long has passed since the last pause. */
const CALM_MS = 30_000;

/** Up to a quarter longer, so that processes that were refused together do not return together. */
export function withJitter(ms: number): number {
  return ms * (1 + Math.random() / 4);
}

/** What the requests of one account know of its rate limit. They all pause when one is refused, and then leave one by one. */
export class Pace {
  private readonly line = pLimit(1);
  private pausedUntil = -Infinity;
  private nextAt = -Infinity;
  private firstRefusedAt: number | null = null;

  constructor(private readonly clock: Clock) {}

  get isSlowed(): boolean {
    return this.clock.now() < this.pausedUntil + CALM_MS;
  }

  /** Notes a refusal, and gives the time since which the provider has served nothing. */
  noteRefused(): number {
    if (!this.isSlowed) this.firstRefusedAt = null;
    return (this.firstRefusedAt ??= this.clock.now());
  }

  noteServed(): void {
    this.firstRefusedAt = null;
  }

  pauseFor(ms: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, this.clock.now() + ms);
  }

  /** Resolves when the next request may leave. */
  turn(signal: AbortSignal): Promise<void> {
    const left = (): number => Math.max(this.pausedUntil, this.nextAt) - this.clock.now();
    return inTurn(this.line, signal, async () => {
      while (left() > 0) await this.clock.wait(Math.ceil(left()), signal);
      if (this.isSlowed) this.nextAt = this.clock.now() + withJitter(GAP_MS);
    });
  }
}

const paces = new WeakMap<Clock, Map<string, Pace>>();

/** A rate limit belongs to an account, so one key's refusals do not slow another's requests. */
export function paceOf({ baseUrl, apiKey }: ModelConfig, clock: Clock): Pace {
  const account = JSON.stringify([baseUrl, apiKey]);
  const byAccount = paces.get(clock) ?? new Map<string, Pace>();
  const pace = byAccount.get(account) ?? new Pace(clock);
  paces.set(clock, byAccount.set(account, pace));
  return pace;
}
