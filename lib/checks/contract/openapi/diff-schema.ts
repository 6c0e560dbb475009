import { diffConstraints } from "./diff-constraints";
import {
  REMOVAL,
  addition,
  deprecatedDifference,
  effectOf,
  requiredDifference,
  type Difference,
  type Direction,
} from "./direction";
import { pairVariants, typeIncludes } from "./pair-variants";
import { ANYTHING, fingerprint, type Schema, type Variant } from "./schema";

/** A schema that a body holds in many places is reported only at the least deep ones, and at no more than this. */
const MAX_PLACES = 3;

/** `field` is the way there from the schema that was compared, such as `.lines[].sku`. */
export type FieldDifference = Difference & { field: string; variant?: string };

/** Two schemas side by side. Each pair is compared once, however many operations lead to it. */
interface Pair {
  differences: FieldDifference[];
  children: { step: string; variant?: string; pair: Pair }[];
  parents: Pair[];
  /** It differs, or something that it leads to does. */
  changed: boolean;
  /** Those of `children` that are changed, once all below it is compared. */
  leads?: Pair["children"];
}

interface Route {
  pair: Pair;
  field: string;
  variant?: string;
  depth: number;
}

export class SchemaDiffer {
  private readonly pairs = new Map<Schema, Map<Schema, Pair>>();
  private readonly uncompared: [Pair, Schema, Schema][] = [];

  constructor(
    readonly direction: Direction,
    /** Marks the fields that this message does not carry. */
    private readonly absent: "readOnly" | "writeOnly",
  ) {}

  diff(before: Schema, after: Schema): FieldDifference[] {
    const root = this.pairOf(before, after);
    for (let next = this.uncompared.pop(); next; next = this.uncompared.pop()) this.compare(...next);

    const found: FieldDifference[] = [];
    const routes: Route[] = [{ pair: root, field: "", depth: 0 }];
    const reached = new Map([[root, { depth: 0, places: 1 }]]);
    for (const { pair, field, variant, depth } of routes) {
      for (const own of pair.differences) {
        found.push({ ...own, field: field + own.field, variant: own.variant ?? variant });
      }
      pair.leads ??= pair.children.filter((child) => child.pair.changed);
      for (const child of pair.leads) {
        const first = reached.get(child.pair);
        if (!first) reached.set(child.pair, { depth: depth + 1, places: 1 });
        else if (first.depth <= depth || ++first.places > MAX_PLACES) continue;
        routes.push({
          pair: child.pair,
          field: field + child.step,
          variant: child.variant ?? variant,
          depth: depth + 1,
        });
      }
    }
    return found;
  }

  private pairOf(before: Schema, after: Schema): Pair {
    const byAfter = this.pairs.get(before) ?? new Map<Schema, Pair>();
    this.pairs.set(before, byAfter);
    const known = byAfter.get(after);
    if (known) return known;
    const pair: Pair = { differences: [], children: [], parents: [], changed: false };
    byAfter.set(after, pair);
    this.uncompared.push([pair, before, after]);
    return pair;
  }

  private compare(pair: Pair, before: Schema, after: Schema): void {
    const { pairs, removed, added } = pairVariants(before.variants, after.variants);
    const own: Difference[] = [
      ...this.diffFlags(before, after),
      ...removed.map((old) => variantDifference(`can no longer be ${describe(old)}`, "narrows", old)),
      ...added.map((now) => variantDifference(`can now be ${describe(now)}`, "widens", now)),
    ];
    pair.differences.push(...own.map((difference) => ({ ...difference, field: "" })));
    for (const [old, now] of pairs) this.compareVariants(pair, old, now, pairs.length > 1 ? old.name : undefined);
    if (pair.differences.length === 0 && !pair.children.some((child) => child.pair.changed)) return;
    const affected = new Set([pair]);
    for (const next of affected) {
      next.changed = true;
      for (const parent of next.parents) if (!parent.changed) affected.add(parent);
    }
  }

  private diffFlags(before: Schema, after: Schema): Difference[] {
    const differences = deprecatedDifference(before.deprecated, after.deprecated);
    const takesNull = ({ nullable, variants }: Schema): boolean =>
      nullable || variants.some(({ type }) => type === "any");
    if (!takesNull(before) && after.nullable) differences.push({ text: "can now be null", effect: "widens" });
    if (before.nullable && !takesNull(after)) differences.push({ text: "can no longer be null", effect: "narrows" });
    if (before.default !== after.default) {
      const text = `changed its default from ${before.default ?? "none"} to ${after.default ?? "none"}`;
      const reliedOn = this.direction === "sent" && before.default !== undefined && after.default !== undefined;
      differences.push({ text, effect: reliedOn ? "breaks" : "harmless" });
    }
    return differences;
  }

  private compareVariants(pair: Pair, before: Variant, after: Variant, variant: string | undefined): void {
    const report = (field: string, differences: Difference[]): void => {
      for (const difference of differences) pair.differences.push({ ...difference, field, variant });
    };
    const descend = (step: string, old: Schema, now: Schema): void => {
      const child = this.pairOf(old, now);
      child.parents.push(pair);
      pair.children.push({ step, variant, pair: child });
    };

    const areNumbers = [before.type, after.type].every((type) => typeIncludes("number", type));
    // Between two lists of numbers, only the values count.
    if (before.type !== after.type && !(areNumbers && before.values && after.values)) {
      const text = `changed type from ${before.type} to ${after.type}`;
      report("", [{ text, effect: effectOf(before.type, after.type, typeIncludes) }]);
      if (!areNumbers) return;
    }
    report("", diffConstraints(before, after));

    for (const name of new Set([...before.properties.keys(), ...after.properties.keys()])) {
      const old = before.properties.get(name);
      const now = after.properties.get(name);
      const [had, has] = [old, now].map((field) => (field?.[this.absent] ? undefined : field));
      if (had && has) {
        report(`.${name}`, requiredDifference(before.required.has(name), after.required.has(name)));
        descend(`.${name}`, had, has);
      } else if (had) {
        report(`.${name}`, [now ? { ...REMOVAL, text: `is now ${this.absent}` } : REMOVAL]);
      } else if (has) {
        report(`.${name}`, [{ ...addition(after.required.has(name), this.direction), detail: typesOf(has) }]);
      }
    }
    for (const step of new Set([...before.contents.keys(), ...after.contents.keys()])) {
      descend(step, before.contents.get(step) ?? ANYTHING, after.contents.get(step) ?? ANYTHING);
    }
  }
}

function typesOf({ variants }: Schema): string {
  return variants
    .map(({ type }) => type)
    .sort()
    .join();
}

function variantDifference(text: string, effect: Difference["effect"], variant: Variant): Difference {
  return { text, effect, detail: fingerprint(variant, 1) };
}

function describe({ name, type, properties }: Variant): string {
  if (name) return `\`${name}\``;
  if (properties.size > 0) return `an object with ${[...properties.keys()].slice(0, 4).join(", ")}`;
  return `of type ${type}`;
}
