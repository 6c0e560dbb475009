import { overspend, type Budget } from "@/lib/review/cost/budget";
import { exploringUsage, leastUsage } from "@/lib/review/cost/estimate";
import type { ModelUsage, PriceTable } from "@/lib/review/cost/prices";
import { sumUsage, type Usage } from "@/lib/review/usage";

/** One conversation's share of the budget. */
export interface BudgetShare {
  /** Returns why a request of this size may not be sent, or null. An allowed request is reserved until `settle`. */
  request(promptTokens: number): string | null;
  settle(usage: Usage): void;
  /** Whether two more requests of this size would overspend. */
  isNearlyOut(promptTokens: number): boolean;
  close(): void;
}

interface Conversation {
  model: string;
  expected: Usage;
  inFlight: Usage | null;
  closed: Promise<void>;
}

/** Keeps the conversations that run at once within one budget. */
export class Meter {
  private readonly spentByModel = new Map<string, Usage>();
  private readonly conversations = new Set<Conversation>();

  /** @param share of the budget that these conversations, and those before them, may use */
  constructor(
    private readonly budget: Budget,
    private readonly prices: PriceTable,
    spent: ModelUsage[],
    private readonly share: number,
  ) {
    for (const { model, usage } of spent) this.record(model, usage);
  }

  /**
   * Waits while the running conversations may need the rest of the budget. On a tight budget a few then finish, whereas
   * starting them all would leave each half done and nothing reviewed.
   */
  async open(model: string, promptTokens: number): Promise<BudgetShare> {
    const expected = exploringUsage(promptTokens);
    while (this.conversations.size > 0 && this.check({ model, usage: expected }, (other) => other.expected)) {
      await Promise.race([...this.conversations].map(({ closed }) => closed));
    }
    let markClosed = (): void => undefined;
    const own: Conversation = {
      model,
      expected,
      inFlight: null,
      closed: new Promise((resolve) => (markClosed = resolve)),
    };
    this.conversations.add(own);
    const refusalOf = (tokens: number): string | null =>
      this.check({ model, usage: leastUsage(tokens) }, (other) => other.inFlight);
    return {
      request: (tokens) => {
        const refusal = refusalOf(tokens);
        if (!refusal) own.inFlight = leastUsage(tokens);
        return refusal;
      },
      settle: (usage) => {
        own.inFlight = null;
        this.record(model, usage);
      },
      isNearlyOut: (tokens) => refusalOf(tokens * 2) !== null,
      close: () => {
        this.conversations.delete(own);
        markClosed();
      },
    };
  }

  private record(model: string, usage: Usage): void {
    this.spentByModel.set(model, sumUsage([usage, this.spentByModel.get(model) ?? sumUsage([])]));
  }

  private check(wanted: ModelUsage, claimOf: (conversation: Conversation) => Usage | null): string | null {
    const spent = [...this.spentByModel].map(([model, usage]) => ({ model, usage }));
    const claimed = [...this.conversations].map((other) => ({
      model: other.model,
      usage: claimOf(other) ?? sumUsage([]),
    }));
    return overspend(this.budget, this.prices, [...spent, ...claimed, wanted], this.share);
  }
}
