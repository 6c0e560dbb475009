import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { logger } from "@/lib/config/logger";
import { declareTickets, takeSeats, type Line, type Ticket } from "@/lib/db/model-requests";
import { waitOffTheClock, type Model } from "@/lib/ports/model";

/** How soon a slot that another process freed is noticed. */
const POLL_MS = 100;
const RENEW_MS = 3_000;
const FAILURES_TO_WARN = 10;

/** This process's requests in one provider's queue. While there are any, it keeps them in sync with Postgres. */
export class ProviderQueue {
  private readonly line: Line;
  private readonly tickets = new Set<Ticket>();
  private readonly waiting = new Map<string, () => void>();
  private changed = new AbortController();
  private isSyncing = false;

  constructor(
    provider: string,
    private readonly limit: number,
  ) {
    this.line = { provider, holder: randomUUID() };
  }

  /** A request keeps its slot while it waits out a 429, so a provider's rate limit slows all requests to it. */
  admit(model: Model, asker: Omit<Ticket, "id">): Model {
    return {
      name: model.name,
      complete: async (request) => {
        const ticket = { ...asker, id: randomUUID() };
        try {
          await waitOffTheClock(request, this.join(ticket, request.signal), "turn");
          return await model.complete(request);
        } finally {
          this.leave(ticket);
        }
      },
    };
  }

  private join(ticket: Ticket, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => reject(signal.reason);
      signal.addEventListener("abort", giveUp);
      this.waiting.set(ticket.id, () => {
        signal.removeEventListener("abort", giveUp);
        resolve();
      });
      this.tickets.add(ticket);
      this.syncSoon();
    });
  }

  private leave(ticket: Ticket): void {
    this.waiting.delete(ticket.id);
    this.tickets.delete(ticket);
    this.syncSoon();
  }

  private syncSoon(): void {
    this.changed.abort();
    if (!this.isSyncing) void this.syncWhileNeeded();
  }

  /**
   * Changes that arrive during a sync are handled together in the next. A failed sync is retried the same way, as when
   * two processes took one slot at once.
   */
  private async syncWhileNeeded(): Promise<void> {
    this.isSyncing = true;
    let failures = 0;
    do {
      const { signal } = (this.changed = new AbortController());
      try {
        await this.sync();
        failures = 0;
      } catch (err) {
        if (++failures === FAILURES_TO_WARN)
          logger.warn({ err, ...this.line }, "Requests cannot get their turn at a model");
      }
      if (this.tickets.size === 0) continue;
      await sleep(this.waiting.size > 0 ? POLL_MS : RENEW_MS, undefined, { signal }).catch(() => {});
    } while (this.tickets.size > 0 || this.changed.signal.aborted);
    this.isSyncing = false;
  }

  private async sync(): Promise<void> {
    await declareTickets(this.line, [...this.tickets]);
    if (this.waiting.size === 0) return;
    for (const id of await takeSeats(this.line, this.limit)) {
      this.waiting.get(id)?.();
      this.waiting.delete(id);
    }
  }
}
