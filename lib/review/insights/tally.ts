import { groupBy } from "@/lib/util/collections";

export type Fate = "accepted" | "dismissed" | "undecided";
export type Tally = Record<Fate, number>;

/** A number of findings that are alike in everything that is counted. */
export interface FindingGroup {
  /** One for each filing, so a name may repeat. */
  agents: string[];
  /** Null where the model was not recorded. */
  models: (string | null)[];
  category: string;
  fate: Fate;
  dismissReason: string | null;
  count: number;
}

export interface NamedTally extends Tally {
  name: string | null;
}

export interface FindingTallies {
  total: Tally;
  byAgent: NamedTally[];
  byModel: NamedTally[];
  byCategory: NamedTally[];
  /** The name is null for those dismissed with no reason. */
  byDismissReason: NamedTally[];
}

/** A merged finding counts once in the total, and once for each agent and each model that filed it. */
export function tallyFindings(groups: FindingGroup[]): FindingTallies {
  return {
    total: tally(groups),
    byAgent: tallyBy(groups, ({ agents }) => agents),
    byModel: tallyBy(groups, ({ models }) => models),
    byCategory: tallyBy(groups, ({ category }) => [category]),
    byDismissReason: tallyBy(groups, ({ fate, dismissReason }) => (fate === "dismissed" ? [dismissReason] : [])),
  };
}

export function sizeOf({ accepted, dismissed, undecided }: Tally): number {
  return accepted + dismissed + undecided;
}

/** Of the findings that were decided; null when none was. */
export function acceptanceRate({ accepted, dismissed }: Tally): number | null {
  return accepted + dismissed === 0 ? null : accepted / (accepted + dismissed);
}

function tally(groups: FindingGroup[]): Tally {
  const sums = { accepted: 0, dismissed: 0, undecided: 0 };
  for (const { fate, count } of groups) sums[fate] += count;
  return sums;
}

/** Largest first. */
function tallyBy(groups: FindingGroup[], namesOf: (group: FindingGroup) => (string | null)[]): NamedTally[] {
  const named = groups.flatMap((group) => [...new Set(namesOf(group))].map((name) => ({ name, group })));
  return [...groupBy(named, ({ name }) => name)]
    .map(([name, own]) => ({ name, ...tally(own.map(({ group }) => group)) }))
    .sort((a, b) => sizeOf(b) - sizeOf(a) || String(a.name).localeCompare(String(b.name), "en"));
}
