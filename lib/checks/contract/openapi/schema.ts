import { stableId } from "@/lib/util/stable-id";

/** A normalized JSON Schema: `allOf` is merged, and `oneOf`, `anyOf` and lists of types become its variants. */
export interface Schema {
  variants: Variant[];
  nullable: boolean;
  readOnly: boolean;
  writeOnly: boolean;
  deprecated: boolean;
  /** As JSON. */
  default?: string;
}

export interface Variant {
  /** Of the component, or its title. It helps to pair variants, and is no part of the contract. */
  name?: string;
  /** `any` when none is stated. */
  type: string;
  /** The enum, each value as JSON. */
  values?: string[];
  limits: Map<string, Limit>;
  /** Constraints that hold or do not, such as `pattern: ^a`. */
  rules: Set<string>;
  properties: Map<string, Schema>;
  required: Set<string>;
  /** What it holds besides named properties, by the step that leads there, such as `[]`. */
  contents: Map<string, Schema>;
  /** Subschemas such as `not`. The comparison reports only whether they changed. */
  conditions: Map<string, Schema>;
}

export interface Limit {
  value: number;
  exclusive: boolean;
}

/** The rules for raw and for base64 bytes, in whichever way a version of OpenAPI spells them. */
export const BINARY = "format: binary";
export const BASE64 = "format: byte";

export const ANYTHING: Schema = {
  variants: [emptyVariant("any")],
  nullable: false,
  readOnly: false,
  writeOnly: false,
  deprecated: false,
};

export function emptyVariant(type: string): Variant {
  return {
    type,
    limits: new Map(),
    rules: new Set(),
    properties: new Map(),
    required: new Set(),
    contents: new Map(),
    conditions: new Map(),
  };
}

/** Whether the first limit lets fewer values through than the second. */
export function isTighter(keyword: string, first: Limit, second: Limit): boolean {
  if (first.value === second.value) return first.exclusive && !second.exclusive;
  return keyword.startsWith("max") ? first.value < second.value : first.value > second.value;
}

const FINGERPRINT_DEPTH = 6;
const fingerprints = new WeakMap<Variant, string[]>();

/** Equal for variants that are the same down to a depth, which keeps it finite for cyclic ones. */
export function fingerprint(variant: Variant, depth: number = FINGERPRINT_DEPTH): string {
  // Most variants hold nothing, and are the same at every depth.
  if (depth > 0 && variant.properties.size + variant.contents.size + variant.conditions.size === 0)
    return fingerprint(variant, 0);
  const known = fingerprints.get(variant) ?? [];
  if (known[depth]) return known[depth];
  fingerprints.set(variant, known);
  const below = (schemas: Map<string, Schema>): string[] =>
    [...schemas].map(([key, schema]) => key + (depth > 0 ? schemaFingerprint(schema, depth - 1) : "")).sort();
  return (known[depth] = stableId(
    JSON.stringify([
      [variant.type, variant.values, [...variant.limits], [...variant.rules].sort(), [...variant.required].sort()],
      [variant.properties, variant.contents, variant.conditions].map(below),
    ]),
  ));
}

export function schemaFingerprint(schema: Schema, depth: number = FINGERPRINT_DEPTH): string {
  const flags = (["readOnly", "writeOnly", "deprecated", "default"] as const).flatMap((flag) =>
    schema[flag] ? `${flag}=${schema[flag]}` : [],
  );
  return [schema.nullable, ...flags, ...schema.variants.map((variant) => fingerprint(variant, depth)).sort()].join();
}
