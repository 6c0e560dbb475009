import { sumUsage, type Usage } from "@/lib/review/usage";
import { groupBy } from "@/lib/util/collections";
import { costOf, type ModelUsage, type PriceTable } from "./prices";

export interface Spend extends Usage {
  /** In dollars; null when a model has no price. */
  cost: number | null;
}

export interface ReviewSpend extends Spend {
  agents: (Spend & { agent: string; model: string })[];
  pricesDate: string;
  /** The models that make the cost unknown. */
  unpriced: string[];
}

export function reviewSpend(runs: (ModelUsage & { agent: string })[], prices: PriceTable): ReviewSpend {
  const spendOf = (uses: ModelUsage[]): Spend => ({
    ...sumUsage(uses.map(({ usage }) => usage)),
    cost: costOf(prices, uses),
  });
  const agents = [...groupBy(runs, ({ agent }) => agent)].map(([agent, own]) => ({
    agent,
    model: [...new Set(own.map(({ model }) => model))].join(", "),
    ...spendOf(own),
  }));
  const unpriced = new Set(runs.filter((run) => costOf(prices, [run]) === null).map(({ model }) => model));
  return { ...spendOf(runs), agents, pricesDate: prices.date, unpriced: [...unpriced] };
}
