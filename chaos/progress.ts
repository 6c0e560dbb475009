import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/app-error";
import type { FaultKind } from "./plan";

/** Far longer than any wait of the product's in a run. */
const STALL_SECONDS = 120;

export interface Strike {
  kind: FaultKind;
  /** Reviews that had been taken up and not yet published. */
  inFlight: number;
}

/** Counts what happens, and ends the run once nothing does. That is the only use that a run has for a clock. */
export class Progress {
  readonly strikes: Strike[] = [];
  inFlight = 0;
  private readonly ended = new AbortController();
  readonly signal = this.ended.signal;
  private readonly stall = setTimeout(() => this.end(), STALL_SECONDS * 1000);

  moved(): void {
    this.stall.refresh();
  }

  struck(kind: FaultKind): void {
    this.strikes.push({ kind, inFlight: this.inFlight });
  }

  end(): void {
    clearTimeout(this.stall);
    this.ended.abort();
  }

  /** Tries until `attempt` gives something, whatever it throws. If the run ends first, throws what was awaited. */
  async until<Value>(awaited: string, attempt: () => Promise<Value | false | undefined>, gapMs = 100): Promise<Value> {
    let lastError = "";
    while (!this.signal.aborted) {
      try {
        const value = await attempt();
        if (value) return value;
        lastError = "";
      } catch (error) {
        lastError = ` The last error was: ${messageOf(error)}`;
      }
      await sleep(gapMs);
    }
    throw new Error(`${awaited}.${lastError}`);
  }
}
