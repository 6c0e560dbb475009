import { z } from "zod";
import type { Usage } from "@/lib/review/usage";

const DOLLARS_HINT = "Give a price in dollars from 0 to 100,000, such as 2.50.";
const dollars = z.number(DOLLARS_HINT).min(0, DOLLARS_HINT).max(100_000, DOLLARS_HINT);

/** US dollars per million tokens. Cached reads and cache writes cost the same as other input unless given. */
export const priceSchema = z.strictObject({
  input: dollars,
  cachedInput: dollars.optional(),
  cacheWrite: dollars.optional(),
  output: dollars,
});
export type Price = z.infer<typeof priceSchema>;

export const priceTableSchema = z.object({
  /** When the prices were last checked. */
  date: z.iso.date(),
  models: z.record(z.string(), priceSchema),
});
export type PriceTable = z.infer<typeof priceTableSchema>;

/** A dated snapshot such as `gpt-5-2025-08-07`, or a name behind a vendor's prefix, has its plain name's price. No other is guessed. */
export function priceOf({ models }: PriceTable, model: string): Price | null {
  const prices = new Map(Object.entries(models).map(([name, price]) => [name.toLowerCase(), price]));
  const name = model.toLowerCase();
  const bare = name.slice(name.lastIndexOf("/") + 1);
  return prices.get(name) ?? prices.get(bare) ?? prices.get(bare.replace(/-\d{4}-?\d\d-?\d\d$/, "")) ?? null;
}

/**
 * What a run's use of these models costs by, wherever it is shown or counted: the prices that it had, and today's for a
 * model that those lacked. So adding a price shows the cost, and changing one rewrites nothing.
 */
export function pricesForRun(own: PriceTable, today: PriceTable, models: string[]): PriceTable {
  const added = models.flatMap((model) => {
    const price = priceOf(own, model) ? null : priceOf(today, model);
    return price ? [[model, price] as const] : [];
  });
  return added.length === 0 ? own : { date: today.date, models: { ...own.models, ...Object.fromEntries(added) } };
}

export interface ModelUsage {
  model: string;
  usage: Usage;
}

/** In dollars. Null when any model that was used has no price: a part is never shown as the whole. */
export function costOf(table: PriceTable, uses: ModelUsage[]): number | null {
  let total = 0;
  for (const { model, usage } of uses) {
    const { inputTokens, cachedTokens, cacheWriteTokens, outputTokens } = usage;
    if (inputTokens + outputTokens === 0) continue;
    const price = priceOf(table, model);
    if (!price) return null;
    total +=
      Math.max(inputTokens - cachedTokens - cacheWriteTokens, 0) * price.input +
      cachedTokens * (price.cachedInput ?? price.input) +
      cacheWriteTokens * (price.cacheWrite ?? price.input) +
      outputTokens * price.output;
  }
  return total / 1_000_000;
}

export function formatCost(cost: number | null): string {
  if (cost === null) return "unknown";
  return cost > 0 && cost < 0.01 ? "<$0.01" : cost.toLocaleString("en-US", { style: "currency", currency: "USD" });
}
