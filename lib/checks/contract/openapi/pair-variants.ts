import { fingerprint, type Variant } from "./schema";

export interface Pairing {
  pairs: [Variant, Variant][];
  removed: Variant[];
  added: Variant[];
}

/** Pairs each variant with its earlier version, in any order: the unchanged ones first, then the most similar. */
export function pairVariants(before: Variant[], after: Variant[]): Pairing {
  const only = before[0];
  const other = after[0];
  if (only && other && before.length === 1 && after.length === 1) {
    return { pairs: [[only, other]], removed: [], added: [] };
  }
  const removed = new Set(before);
  const added = new Set(after);
  const pairs: [Variant, Variant][] = [];
  const ranked = before
    .flatMap((old) => after.map((now) => ({ old, now, score: likeness(old, now) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  for (const { old, now } of ranked) {
    if (!removed.has(old) || !added.has(now)) continue;
    pairs.push([old, now]);
    removed.delete(old);
    added.delete(now);
  }
  // Adding or removing an unnamed variant that duplicates another is not reported.
  const unmatched = (variants: Set<Variant>, others: Variant[]): Variant[] =>
    [...variants].filter(
      (variant) => variant.name ?? !others.some((twin) => fingerprint(twin) === fingerprint(variant)),
    );
  return { pairs, removed: unmatched(removed, after), added: unmatched(added, before) };
}

export function typeIncludes(wide: string, narrow: string): boolean {
  return wide === narrow || wide === "any" || (wide === "number" && narrow === "integer");
}

function likeness(old: Variant, now: Variant): number {
  const sameName = old.name !== undefined && old.name === now.name ? 2 : 0;
  if (fingerprint(old) === fingerprint(now)) return 10 + sameName;
  if (old.type !== now.type) return typeIncludes(old.type, now.type) || typeIncludes(now.type, old.type) ? 0.01 : 0;
  const had = traitsOf(old);
  const has = traitsOf(now);
  if (had.size === 0 || has.size === 0) return sameName + 0.02;
  return sameName + [...had].filter((trait) => has.has(trait)).length / Math.max(had.size, has.size);
}

/** Its fields, and the values of any that are enums, as a discriminator is. */
function traitsOf(variant: Variant): Set<string> {
  return new Set([...variant.properties].flatMap(([name, { variants }]) => [name, `${name}=${variants[0]?.values}`]));
}
