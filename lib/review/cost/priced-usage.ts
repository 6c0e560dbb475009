import { z } from "zod";
import { pricesForRun, priceTableSchema, type PriceTable } from "./prices";

/** What one agent used of one model, over all the runs that had these prices. */
export const pricedUsageSchema = z.object({
  agent: z.string(),
  model: z.string(),
  usage: z.object({
    inputTokens: z.number(),
    cachedTokens: z.number(),
    cacheWriteTokens: z.number(),
    outputTokens: z.number(),
  }),
  prices: priceTableSchema,
});
export type PricedUsage = z.infer<typeof pricedUsageSchema>;

export function withMissingPrices(uses: PricedUsage[], today: PriceTable): PricedUsage[] {
  return uses.map((use) => ({ ...use, prices: pricesForRun(use.prices, today, [use.model]) }));
}
