import { z } from "zod";
import { costOf, formatCost, type ModelUsage, type PriceTable } from "./prices";

export const DEFAULT_TOKEN_BUDGET = 10_000_000;

const TOKENS_HINT = "Give the token budget as a whole number above zero, such as 500,000.";
const COST_HINT = "Give the cost budget as dollars above zero, such as 2.50.";

/** What one review may spend. Continuing a review that ran out gives it the same again. */
export const budgetSchema = z.object({
  /** Input and output tokens, leaving out those that the provider served from its cache. */
  tokens: z.int(TOKENS_HINT).positive(TOKENS_HINT).default(DEFAULT_TOKEN_BUDGET),
  /** In dollars. It counts only models that have a price. */
  cost: z.number(COST_HINT).positive(COST_HINT).nullable().default(null),
});
export type Budget = z.infer<typeof budgetSchema>;

/** Why `uses` do not fit in `share` of the budget; null when they do. */
export function overspend(budget: Budget, prices: PriceTable, uses: ModelUsage[], share: number): string | null {
  const tokens = uses.reduce((sum, { usage }) => sum + usage.inputTokens - usage.cachedTokens + usage.outputTokens, 0);
  if (tokens > budget.tokens * share)
    return `The review's budget of ${budget.tokens.toLocaleString("en-US")} tokens ran out.`;
  if (budget.cost === null) return null;
  const cost = uses.reduce((sum, use) => sum + (costOf(prices, [use]) ?? 0), 0);
  return cost > budget.cost * share ? `The review's budget of ${formatCost(budget.cost)} ran out.` : null;
}
