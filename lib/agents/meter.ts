import { NO_MODEL_NAME } from "@/lib/ports/ports";
import { needsPrice, overspend, type Budget } from "@/lib/review/cost/budget";
import { exploringUsage, leastUsage } from "@/lib/review/cost/estimate";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { priceOf, usageAtPrice, type ModelUsage, type PriceTable } from "@/lib/review/cost/prices";
import { sumUsage, type Usage } from "@/lib/review/usage";

/** One conversation's share of the budget. */
export interface BudgetShare {
  /** Returns why a request of this size may not be sent, or null. An allowed request is reserved until `settle`. */
  request(promptTokens: number): string | null;
  /** Returns the usage as it is to be stored. */
  settle(usage: Usage): Usage;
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
    private prices: PriceTable,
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
    const listed = await withListPrices(
      this.prices,
      [model, ...this.spentByModel.keys()].map((model) => ({ model })),
    );
    // Another conversation may have added its own model meanwhile.
    this.prices = { ...listed, models: { ...listed.models, ...this.prices.models } };
    const price = priceOf(this.prices, model);
    const uncounted = this.budget.cost !== null && !price && model !== NO_MODEL_NAME;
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
    const leastAt = (tokens: number): Usage => usageAtPrice(leastUsage(tokens), price);
    const refusalOf = (tokens: number): string | null =>
      uncounted ? needsPrice(model) : this.check({ model, usage: leastAt(tokens) }, (other) => other.inFlight);
    return {
      request: (tokens) => {
        const refusal = refusalOf(tokens);
        if (!refusal) own.inFlight = leastAt(tokens);
        return refusal;
      },
      settle: (reported) => {
        const usage = usageAtPrice(reported, price);
        own.inFlight = null;
        this.record(model, usage);
        return usage;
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
