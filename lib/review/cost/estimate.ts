import { z } from "zod";
import { sumUsage, type Usage } from "@/lib/review/usage";
import { plural } from "@/lib/util/format";
import type { Budget } from "./budget";
import { costOf, formatCost, type PriceTable } from "./prices";

/** How a conversation is assumed to go when the agent explores: no measurement of any one model. */
const EXPLORING = { turns: 6, readPerTurn: 4_000, writtenPerTurn: 800 };

/** The briefs, the tools' descriptions and the change's own words. */
const OVERHEAD_TOKENS = 3_000;
/** The lead needs the gist of the diff, not all of it again. */
export const LEAD_DIFF_TOKENS = 6_000;

const rangeSchema = z.object({ low: z.number(), high: z.number() });

/** Cross-checks depend on what is found, and are left out. */
export const estimateSchema = z.object({
  files: z.number(),
  skipped: z.number(),
  groups: z.number(),
  reviewers: z.array(z.string()),
  /** From every agent answering at once, to each exploring for six turns with nothing cached. */
  tokens: rangeSchema,
  /** In dollars; null when a model has no price. */
  cost: rangeSchema.nullable(),
});
export type Estimate = z.infer<typeof estimateSchema>;

/** The whole conversation is sent again at each turn. */
function usageOver(turns: number, promptTokens: number): Usage {
  const { readPerTurn, writtenPerTurn } = EXPLORING;
  const growth = ((readPerTurn + writtenPerTurn) * turns * (turns - 1)) / 2;
  return {
    inputTokens: turns * promptTokens + growth,
    cachedTokens: 0,
    cacheWriteTokens: 0,
    outputTokens: turns * writtenPerTurn,
  };
}

export function leastUsage(promptTokens: number): Usage {
  return usageOver(1, promptTokens);
}

export function exploringUsage(promptTokens: number): Usage {
  return usageOver(EXPLORING.turns, promptTokens);
}

interface Work {
  groupTokens: number[];
  reviewerModels: string[];
  leadModel: string;
}

export function estimateSpend(
  { groupTokens, reviewerModels, leadModel }: Work,
  prices: PriceTable,
): Pick<Estimate, "tokens" | "cost"> {
  const conversations = [
    ...reviewerModels.flatMap((model) => groupTokens.map((tokens) => ({ model, tokens }))),
    ...groupTokens.slice(0, 1).map((tokens) => ({ model: leadModel, tokens: Math.min(tokens, LEAD_DIFF_TOKENS) })),
  ];
  const spend = (usageOf: (promptTokens: number) => Usage): { tokens: number; cost: number | null } => {
    const uses = conversations.map(({ model, tokens }) => ({ model, usage: usageOf(tokens + OVERHEAD_TOKENS) }));
    const { inputTokens, outputTokens } = sumUsage(uses.map(({ usage }) => usage));
    return { tokens: inputTokens + outputTokens, cost: costOf(prices, uses) };
  };
  const low = spend(leastUsage);
  const high = spend(exploringUsage);
  return {
    tokens: { low: low.tokens, high: high.tokens },
    cost: low.cost === null || high.cost === null ? null : { low: low.cost, high: high.cost },
  };
}

/** Whether a budget covers the estimate's high end, only its low end, or neither. */
export function budgetOutlook({ tokens, cost }: Estimate, budget: Budget): "enough" | "tight" | "short" {
  const exceeds = (end: "low" | "high"): boolean =>
    tokens[end] > budget.tokens || (cost !== null && budget.cost !== null && cost[end] > budget.cost);
  if (exceeds("low")) return "short";
  return exceeds("high") ? "tight" : "enough";
}

/** Two digits, since an estimate has no more. */
export function roundedTokens(tokens: number): string {
  return tokens.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 2 });
}

export function describeEstimate({ files, skipped, groups, reviewers, tokens, cost }: Estimate): string {
  const work = `${plural(files, "file")}${skipped > 0 ? ` (${skipped} more skipped)` : ""} in ${plural(groups, "group")}`;
  const price = cost ? `${formatCost(cost.low)} to ${formatCost(cost.high)}` : "cost unknown";
  return `${work} for ${reviewers.join(", ")}: about ${roundedTokens(tokens.low)} to ${roundedTokens(tokens.high)} tokens, ${price}.`;
}
