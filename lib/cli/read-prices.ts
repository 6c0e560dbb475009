import { readFile } from "node:fs/promises";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { decodeText } from "@/lib/decode-text";
import { LIST_PRICES } from "@/lib/review/cost/list-prices";
import { priceTableSchema, type PriceTable } from "@/lib/review/cost/prices";

/** The built-in prices, with those of `file` laid over them. */
export async function readPrices(file: string | undefined): Promise<PriceTable> {
  if (file === undefined) return LIST_PRICES;
  try {
    const { date, models } = priceTableSchema.parse(JSON.parse(decodeText(await readFile(file))));
    return { date, models: { ...LIST_PRICES.models, ...models } };
  } catch (error) {
    const cause = error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : messageOf(error);
    throw new AppError("invalid", `The prices in ${file} cannot be read: ${cause}`);
  }
}
