import { z } from "zod";
import { usageSchema } from "@/lib/review/usage";
import { withListPrices } from "./list-prices";
import { priceOf, pricesForRun, priceTableSchema, type PriceTable } from "./prices";

/** What one agent used of one model, over all the runs that had these prices. */
export const pricedUsageSchema = z.object({
  agent: z.string(),
  model: z.string(),
  usage: usageSchema,
  prices: priceTableSchema,
});
export type PricedUsage = z.infer<typeof pricedUsageSchema>;

/** @param edited today's edits, to which the list prices are added */
export async function withMissingPrices(uses: PricedUsage[], edited: PriceTable): Promise<PricedUsage[]> {
  const today = await withListPrices(
    edited,
    uses.filter(({ prices, model }) => !priceOf(prices, model)),
  );
  return uses.map((use) => ({ ...use, prices: pricesForRun(use.prices, today, [use.model]) }));
}
