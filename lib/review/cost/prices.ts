import { z } from "zod";
import { allLong, longPartOf, type Usage } from "@/lib/review/usage";

/** The day on which the installed version of genai-prices was checked. A test ties it to that version. */
export const LIST_DATE = "2026-12-25";

const DOLLARS_HINT = "Give a price in dollars from 0 to 100,000, such as 2.50.";
const dollars = z.number(DOLLARS_HINT).min(0, DOLLARS_HINT).max(100_000, DOLLARS_HINT);

/** US dollars per million tokens. Cached reads and cache writes cost the same as other input unless given. */
const ratesSchema = z.strictObject({
  input: dollars,
  cachedInput: dollars.optional(),
  cacheWrite: dollars.optional(),
  output: dollars,
});
export type Rates = z.infer<typeof ratesSchema>;

export const priceSchema = ratesSchema.extend({
  /** For the whole of a request whose input is `above` this many tokens. */
  longContext: ratesSchema.extend({ above: z.int().positive() }).optional(),
});
export type Price = z.infer<typeof priceSchema>;

export const priceTableSchema = z.object({
  /** When the prices were last checked. */
  date: z.iso.date(),
  /** Null takes a model's list price away. */
  models: z.record(z.string(), priceSchema.nullable()),
});
export type PriceTable = z.infer<typeof priceTableSchema>;

/** The names that price a model, the most exact first: its own, without a vendor's prefix, and without its snapshot. */
export function namesOf(model: string): string[] {
  const name = model.toLowerCase();
  const bare = name.slice(name.lastIndexOf("/") + 1);
  const plain = bare
    .replace(/^(?:[\w-]+\.)?anthropic\.(.*?)(?:-v\d+(?::\d+)?)?$/, "$1")
    .replace(/[-@]\d{4}-?\d\d-?\d\d$/, "");
  return [...new Set([name, bare, plain])];
}

/** Undefined when the table says nothing of the model. Letter case does not matter, and a dot matches a dash. */
export function entryOf({ models }: PriceTable, model: string): Price | null | undefined {
  const entries = Object.entries(models)
    .map(([name, price]) => ({ name: name.toLowerCase(), price }))
    .reverse();
  const dashed = (name: string): string => name.replaceAll(".", "-");
  for (const wanted of namesOf(model)) {
    const entry =
      entries.find(({ name }) => name === wanted) ?? entries.find(({ name }) => dashed(name) === dashed(wanted));
    if (entry) return entry.price;
  }
  return undefined;
}

export function priceOf(table: PriceTable, model: string): Price | null {
  return entryOf(table, model) ?? null;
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
    if (usage.inputTokens + usage.outputTokens === 0) continue;
    const price = priceOf(table, model);
    if (!price) return null;
    const long = longPartOf(usage);
    total += atRates(usage, price) - atRates(long, price) + atRates(long, price.longContext ?? price);
  }
  return total / 1_000_000;
}

function atRates({ inputTokens, cachedTokens, cacheWriteTokens, outputTokens }: Usage, rates: Rates): number {
  return (
    Math.max(inputTokens - cachedTokens - cacheWriteTokens, 0) * rates.input +
    cachedTokens * (rates.cachedInput ?? rates.input) +
    cacheWriteTokens * (rates.cacheWrite ?? rates.input) +
    outputTokens * rates.output
  );
}

/** One request's usage, marked if it pays the long-context price. A sum could not tell that any more. */
export function usageAtPrice(usage: Usage, price: Price | null): Usage {
  return usage.inputTokens > (price?.longContext?.above ?? Infinity) ? allLong(usage) : usage;
}

export function formatCost(cost: number | null): string {
  if (cost === null) return "unknown";
  return cost > 0 && cost < 0.01 ? "<$0.01" : cost.toLocaleString("en-US", { style: "currency", currency: "USD" });
}
