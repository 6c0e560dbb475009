import { listingOf } from "@/lib/review/cost/list-prices";
import { contextTokensOf, type ModelConfig } from "./config";

/** Elsewhere a name says less: Azure's are those of deployments, and a router's upstreams each have their own limit. */
const OWN_HOSTS = ["openai", "anthropic", "google", "aws"];

/** A listed window can count the reply too: GPT-5's 400,000 tokens take 272,000 of input. */
const LARGEST_AUTOMATIC = 272_000;

/** What a person set, or else the listed size, kept below where the dearer long-context price begins. */
export async function contextSizeOf(config: ModelConfig): Promise<number> {
  const listing = config.contextTokens === null ? await listingOf(config) : null;
  if (!listing?.contextTokens || !listing.atVendor || !OWN_HOSTS.includes(listing.vendor)) {
    return contextTokensOf(config);
  }
  return Math.min(listing.contextTokens, listing.price.longContext?.above ?? Infinity, LARGEST_AUTOMATIC);
}
