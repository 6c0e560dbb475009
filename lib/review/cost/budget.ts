import { z } from "zod";
import { plural } from "@/lib/util/format";
import { costOf, formatCost, type ModelUsage, type PriceTable } from "./prices";

export const DEFAULT_TOKEN_BUDGET = 10_000_000;
export const DEFAULT_DAILY_TOKEN_BUDGET = 100_000_000;

const TOKENS_HINT = "Give the token budget as a whole number above zero, such as 500,000.";
const COST_HINT = "Give the cost budget as dollars above zero, such as 2.50.";

/** What one review may spend. Continuing a review that ran out gives it the same again. */
export const budgetSchema = z.object({
  /** Input and output tokens, leaving out those that the provider served from its cache. */
  tokens: z.int(TOKENS_HINT).positive(TOKENS_HINT).default(DEFAULT_TOKEN_BUDGET),
  /** In dollars. A model without a price is refused under it. */
  cost: z.number(COST_HINT).positive(COST_HINT).nullable().default(null),
});
export type Budget = z.infer<typeof budgetSchema>;

/** Why a budget in dollars refuses a model. */
export function needsPrice(model: string, where: string = "An admin can add one under Settings → Prices"): string {
  return `A budget in dollars needs a price for ${model}. ${where}; a model that costs nothing has the price 0.`;
}

/** What a budget counts of these uses. */
export function countedSpend(uses: ModelUsage[], prices: PriceTable): { tokens: number; cost: number } {
  return {
    tokens: uses.reduce((sum, { usage }) => sum + usage.inputTokens - usage.cachedTokens + usage.outputTokens, 0),
    cost: uses.reduce((sum, use) => sum + (costOf(prices, [use]) ?? 0), 0),
  };
}

/** Why `uses` do not fit in `share` of the budget; null when they do. */
export function overspend(budget: Budget, prices: PriceTable, uses: ModelUsage[], share: number): string | null {
  const { tokens, cost } = countedSpend(uses, prices);
  if (tokens > budget.tokens * share) return `The review's budget of ${plural(budget.tokens, "token")} ran out.`;
  return budget.cost !== null && cost > budget.cost * share
    ? `The review's budget of ${formatCost(budget.cost)} ran out.`
    : null;
}
