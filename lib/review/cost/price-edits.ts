import { z } from "zod";
import { priceSchema, type PriceTable } from "./prices";

/** Only what a person changed is kept, so that a new release's prices reach every other model. */
export const priceEditsSchema = z.object({
  /** Of the latest edit. */
  date: z.iso.date().nullable().default(null),
  /** Null removes a built-in price. */
  models: z.record(z.string(), priceSchema.nullable()).default({}),
});
export type PriceEdits = z.infer<typeof priceEditsSchema>;

export function applyPriceEdits(list: PriceTable, { date, models }: PriceEdits): PriceTable {
  const kept = Object.entries({ ...list.models, ...models }).flatMap(([model, price]) =>
    price ? [[model, price] as const] : [],
  );
  const editsAreNewer = Object.keys(models).length > 0 && date !== null && date > list.date;
  return { date: editsAreNewer ? date : list.date, models: Object.fromEntries(kept) };
}
