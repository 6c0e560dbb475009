import type { Awaiting } from "./process-faults";

/**
 * Keeps the model's requests of one task waiting until `answer`, and all later ones until `end`. A woken worker thus
 * holds a reply that its heir has asked for and not yet got, and would be the first to record it.
 */
export class HeldRequests implements Awaiting {
  heirIsReady = false;
  private readonly turns = new Set<string>();
  private readonly waiting: (() => void)[] = [];
  private state: "before" | "answered" | "ended" = "before";

  constructor(private readonly task: string) {}

  get isReached(): boolean {
    return this.turns.size > 0;
  }

  async wait(task: string, turn: string): Promise<void> {
    if (this.state === "ended" || (this.state === "before" && task !== this.task)) return;
    if (this.state === "before") this.turns.add(turn);
    else this.heirIsReady ||= this.turns.has(turn);
    await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  answer(): void {
    this.release("answered");
  }

  end(): void {
    this.release("ended");
  }

  private release(state: "answered" | "ended"): void {
    this.state = state;
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
