import { asList, asObject, canonical, isObject, type JsonObject } from "./json";
import { emptyVariant, isTighter, type Limit, type Schema, type Variant } from "./schema";

const LIMITS: Record<string, string[]> = {
  string: ["minLength", "maxLength"],
  integer: ["minimum", "maximum"],
  number: ["minimum", "maximum"],
  array: ["minItems", "maxItems", "minContains", "maxContains"],
  object: ["minProperties", "maxProperties"],
};
const ALL_LIMITS = [...new Set(Object.values(LIMITS).flat())];
const VALUE_RULES = ["format", "pattern", "multipleOf", "contentEncoding", "contentMediaType"];
const MATCH_ANYTHING = ["", ".*", "^.*$"];
const CONDITIONS = ["not", "if", "then", "else", "contains", "propertyNames", "contentSchema"];

/** The values of one type that meet all of the parts. */
export function readVariant(type: string, parts: JsonObject[], read: (all: unknown[]) => Schema): Variant {
  const variant = emptyVariant(type);
  const stated = (keyword: string): unknown[] => parts.map((part) => part[keyword]).filter((value) => value != null);
  const byKey = (keyword: string): [string, Schema][] => {
    const maps = stated(keyword).map((value) => new Map(Object.entries(value as object)));
    const keys = [...new Set(maps.flatMap((map) => [...map.keys()]))].sort();
    return keys.map((key) => [key, read(maps.map((map) => map.get(key)))]);
  };

  variant.values = enumOf(parts)?.filter((value) => value !== "null");
  for (const keyword of LIMITS[type] ?? ALL_LIMITS) {
    for (const limit of parts.flatMap((part) => limitsOf(part, keyword))) {
      const known = variant.limits.get(keyword);
      if (!known || isTighter(keyword, limit, known)) variant.limits.set(keyword, limit);
    }
  }
  for (const keyword of VALUE_RULES) for (const value of stated(keyword)) variant.rules.add(`${keyword}: ${value}`);
  for (const pattern of MATCH_ANYTHING) variant.rules.delete(`pattern: ${pattern}`);
  for (const keyword of CONDITIONS) {
    if (stated(keyword).length > 0) variant.conditions.set(keyword, read(stated(keyword)));
  }

  if (type === "array") {
    if (stated("uniqueItems").includes(true)) variant.rules.add("uniqueItems: true");
    if (stated("items").length > 0) variant.contents.set("[]", read(stated("items")));
    for (const [index, schema] of byKey("prefixItems")) variant.contents.set(`[${index}]`, schema);
  }
  if (type === "object") {
    variant.properties = new Map(byKey("properties"));
    variant.required = new Set(stated("required").flatMap(asList).map(String));
    for (const name of variant.required) if (!variant.properties.has(name)) variant.properties.set(name, read([]));
    const others = [...stated("additionalProperties"), ...stated("unevaluatedProperties")];
    if (others.includes(false)) variant.rules.add("additionalProperties: false");
    else if (others.some(isObject)) variant.contents.set(".*", read(others));
    for (const [pattern, schema] of byKey("patternProperties")) variant.contents.set(`./${pattern}/`, schema);
    for (const [name, schema] of byKey("dependentSchemas")) variant.conditions.set(`dependentSchemas.${name}`, schema);
    for (const [name, needs] of stated("dependentRequired").flatMap((value) => Object.entries(asObject(value)))) {
      for (const needed of asList(needs)) variant.rules.add(`dependentRequired: ${name} needs ${needed}`);
    }
  }
  return variant;
}

/** The values that every `enum` and `const` among the parts allows, as JSON. */
export function enumOf(parts: JsonObject[]): string[] | undefined {
  const [first, ...others] = parts
    .map((part) => ("const" in part ? [part.const] : part.enum))
    .filter((values) => Array.isArray(values))
    .map((values) => new Set(values.map(canonical)));
  return first && [...first].filter((value) => others.every((values) => values.has(value))).sort();
}

/** OpenAPI 3.0 marks a limit as exclusive with a flag, and 3.1 states the number in its place. */
function limitsOf(part: JsonObject, keyword: string): Limit[] {
  const value = part[keyword];
  const exclusive = { minimum: part.exclusiveMinimum, maximum: part.exclusiveMaximum }[keyword];
  const limits: Limit[] = [];
  const saysNothing = value === 0 && /^min(Length|Items|Properties)$/.test(keyword);
  if (typeof value === "number" && !saysNothing) limits.push({ value, exclusive: exclusive === true });
  if (typeof exclusive === "number") limits.push({ value: exclusive, exclusive: true });
  return limits;
}
