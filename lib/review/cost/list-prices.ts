import type { ModelPrice, PriceCalculation, TieredPrices } from "@pydantic/genai-prices";
import { entryOf, namesOf, type Price, type PriceTable, type Rates } from "./prices";

export interface HostedModel {
  model: string;
  /** Where it runs, if that is known. */
  baseUrl?: string;
}

export interface Listing {
  /** As genai-prices names it, such as `openai`, `aws` or `openrouter`. */
  vendor: string;
  /** False when the name alone found it, as behind a gateway. */
  atVendor: boolean;
  price: Price;
  contextTokens: number | null;
}

/** Only these are priced by their name alone. A model with open weights costs what its host asks, or nothing. */
const CLOSED_MODELS: [name: RegExp, vendor: string][] = [
  [/^(arn:.*\/)?([\w-]+\.)?(anthropic|amazon)\./i, "aws"],
  [/(^|\/)claude-[^:]*$/i, "anthropic"],
  [/(^|\/)(gpt-\d|o\d\b)[^:]*$/i, "openai"],
  [/(^|\/)gemini-[^:]*$/i, "google"],
  [/(^|\/)grok-[^:]*$/i, "x-ai"],
];

/** What genai-prices lists for a model: at its host, or else at its maker's. It makes no request. */
export async function listingOf({ model, baseUrl }: HostedModel): Promise<Listing | null> {
  const maker = CLOSED_MODELS.find(([name]) => name.test(model))?.[1];
  // The library is large, and every vendor that it knows is behind HTTPS.
  if (!maker && !baseUrl?.startsWith("https:")) return null;
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const host = baseUrl && findProvider({ providerApiUrl: baseUrl })?.id;
  for (const providerId of [host, maker].filter((id) => typeof id === "string")) {
    for (const name of namesOf(model).flatMap(spellingsOf)) {
      const found = calcPrice({}, name, { providerId });
      if (found) return listingFrom(found, providerId === host);
    }
  }
  return null;
}

function spellingsOf(name: string): string[] {
  return [name, name.replace(/(?<=\d)\.(?=\d)/g, "-"), name.replace(/(?<=\d)-(?=\d\d?\b)/, ".")];
}

function listingFrom({ provider, model, model_price: listed }: PriceCalculation, atVendor: boolean): Listing {
  const above = typeof listed.input_mtok === "object" ? listed.input_mtok.tiers[0]?.start : undefined;
  const price: Price = ratesOf(listed, ({ base }) => base);
  if (above) price.longContext = { above, ...ratesOf(listed, ({ base, tiers }) => tiers.at(-1)?.price ?? base) };
  return { vendor: provider.id, atVendor, price, contextTokens: model.context_window ?? null };
}

/** The library lists a free model with no rates. */
function ratesOf(listed: ModelPrice, choose: (tiered: TieredPrices) => number): Rates {
  const [input = 0, output = 0, cachedInput, cacheWrite] = [
    listed.input_mtok,
    listed.output_mtok,
    listed.cache_read_mtok,
    listed.cache_write_mtok,
  ].map((rate) => (typeof rate === "object" ? choose(rate) : rate));
  return {
    input,
    output,
    ...(cachedInput !== undefined && { cachedInput }),
    ...(cacheWrite !== undefined && { cacheWrite }),
  };
}

/** Adds the list price of each model about which the table says nothing. Returns the same table when it adds none. */
export async function withListPrices(table: PriceTable, models: HostedModel[]): Promise<PriceTable> {
  const added = new Map<string, Price>();
  const asked = new Set<string>();
  for (const { model, baseUrl } of models) {
    if (asked.has(model)) continue;
    asked.add(model);
    const listing = entryOf(table, model) === undefined && (await listingOf({ model, baseUrl }));
    if (listing) added.set(model, listing.price);
  }
  return added.size === 0 ? table : { ...table, models: { ...table.models, ...Object.fromEntries(added) } };
}
