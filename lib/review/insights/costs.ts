import type { PricedUsage } from "@/lib/review/cost/priced-usage";
import { costOf } from "@/lib/review/cost/prices";
import { groupBy } from "@/lib/util/collections";
import type { FindingTallies, NamedTally } from "./tally";

export interface Cost {
  /** In dollars; null when any part of it has no price. */
  spent: number | null;
  accepted: number;
  /** Null when `spent` is, or when nothing was accepted. */
  perAccepted: number | null;
}

export interface NamedCost extends Cost {
  name: string;
}

export interface Costs {
  total: Cost;
  byAgent: NamedCost[];
  byModel: NamedCost[];
}

export function costPerAccepted(uses: PricedUsage[], findings: FindingTallies): Costs {
  const by = (key: "agent" | "model", tallies: NamedTally[]): NamedCost[] =>
    [...groupBy(uses, (use) => use[key])]
      .map(([name, own]) => ({ name, ...costFor(own, tallies.find((each) => each.name === name)?.accepted ?? 0) }))
      .sort((a, b) => b.accepted - a.accepted || a.name.localeCompare(b.name, "en"));
  return {
    total: costFor(uses, findings.total.accepted),
    byAgent: by("agent", findings.byAgent),
    byModel: by("model", findings.byModel),
  };
}

function costFor(uses: PricedUsage[], accepted: number): Cost {
  const costs = uses.map((use) => costOf(use.prices, [use]));
  const spent = costs.every((cost) => cost !== null) ? costs.reduce((sum, cost) => sum + cost, 0) : null;
  return { spent, accepted, perAccepted: spent === null || accepted === 0 ? null : spent / accepted };
}
