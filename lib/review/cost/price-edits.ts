import { z } from "zod";
import { LIST_DATE, priceTableSchema, type PriceTable } from "./prices";

/** Only what a person changed is kept, so that a new release's prices reach every other model. */
export const priceEditsSchema = z.object({
  /** Of the latest edit. */
  date: z.iso.date().nullable().default(null),
  models: priceTableSchema.shape.models.default({}),
});
export type PriceEdits = z.infer<typeof priceEditsSchema>;

/** The table to which `withListPrices` adds the rest. */
export function tableOfEdits({ date, models }: PriceEdits): PriceTable {
  const editsAreNewer = Object.keys(models).length > 0 && date !== null && date > LIST_DATE;
  return { date: editsAreNewer ? date : LIST_DATE, models };
}
