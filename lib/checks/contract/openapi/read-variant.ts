import { asList, asObject, canonical, isObject, type JsonObject } from "./json";
import { BASE64, BINARY, emptyVariant, isTighter, type Limit, type Schema, type Variant } from "./schema";

const LIMITS: Record<string, string[]> = {
  string: ["minLength", "maxLength"],
  integer: ["minimum", "maximum"],
  number: ["minimum", "maximum"],
  array: ["minItems", "maxItems", "minContains", "maxContains"],
  object: ["minProperties", "maxProperties"],
};
const ALL_LIMITS = [...new Set(Object.values(LIMITS).flat())];
const TEXT_RULES = ["format", "pattern", "contentEncoding", "contentMediaType"];
const VALUE_RULES: Record<string, string[]> = {
  string: TEXT_RULES,
  integer: ["format", "multipleOf"],
  number: ["format", "multipleOf"],
  any: [...TEXT_RULES, "multipleOf"],
};
const MATCH_ANYTHING = ["", ".*", "^.*$"];
const OCTETS = "contentMediaType: application/octet-stream";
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

  variant.values = valuesOf(type, parts);
  for (const keyword of LIMITS[type] ?? ALL_LIMITS) {
    for (const written of parts.flatMap((part) => limitsOf(part, keyword))) {
      const limit = type === "integer" ? wholeLimit(keyword, written) : written;
      const known = variant.limits.get(keyword);
      if (!known || isTighter(keyword, limit, known)) variant.limits.set(keyword, limit);
    }
  }
  for (const keyword of VALUE_RULES[type] ?? ["format"]) {
    for (const value of stated(keyword)) {
      variant.rules.add(`${keyword}: ${keyword.startsWith("content") ? String(value).toLowerCase() : value}`);
    }
  }
  respellBytes(variant.rules);
  if (type === "integer") variant.rules.delete("multipleOf: 1");
  for (const pattern of MATCH_ANYTHING) variant.rules.delete(`pattern: ${pattern}`);
  for (const keyword of CONDITIONS) {
    if (stated(keyword).length > 0) variant.conditions.set(keyword, read(stated(keyword)));
  }

  if (type === "array") {
    if (stated("uniqueItems").includes(true)) variant.rules.add("uniqueItems: true");
    if (stated("items").some(constrains)) variant.contents.set("[]", read(stated("items")));
    // Before 2020, JSON Schema wrote a tuple as a list under `items`.
    const tuple = stated("items").some(Array.isArray) ? "items" : "prefixItems";
    for (const [index, schema] of byKey(tuple)) variant.contents.set(`[${index}]`, schema);
  }
  if (type === "object") {
    variant.properties = new Map(byKey("properties"));
    variant.required = new Set(stated("required").flatMap(asList).map(String));
    for (const name of variant.required) if (!variant.properties.has(name)) variant.properties.set(name, read([]));
    const others = [...stated("additionalProperties"), ...stated("unevaluatedProperties")];
    if (others.includes(false)) variant.rules.add("additionalProperties: false");
    else if (others.some(constrains)) variant.contents.set(".*", read(others));
    for (const [pattern, schema] of byKey("patternProperties")) variant.contents.set(`./${pattern}/`, schema);
    for (const [name, schema] of byKey("dependentSchemas")) variant.conditions.set(`dependentSchemas.${name}`, schema);
    for (const [name, needs] of stated("dependentRequired").flatMap((value) => Object.entries(asObject(value)))) {
      for (const needed of asList(needs)) variant.rules.add(`dependentRequired: ${name} needs ${needed}`);
    }
  }
  return variant;
}

function constrains(schema: unknown): boolean {
  return schema === false || (isObject(schema) && Object.keys(schema).length > 0);
}

function respellBytes(rules: Set<string>): void {
  const base64 = ["contentEncoding: base64", "format: base64"].filter((rule) => rules.delete(rule));
  if (base64.length > 0) rules.add(BASE64);
  const isEncoded = rules.has(BASE64) || [...rules].some((rule) => /^contentEncoding: (?!binary)/.test(rule));
  const raw = [OCTETS, "contentEncoding: binary"].filter((rule) => rules.delete(rule));
  if (raw.length > 0 && !isEncoded) rules.add(BINARY);
}

/** Of an enum's values, those of this type. Where none is, as in a string's `enum: [1, 2]`, all are meant. */
function valuesOf(type: string, parts: JsonObject[]): string[] | undefined {
  const all = enumOf(parts)?.filter((value) => value !== "null");
  const hasSeveralTypes = parts.every(
    (part) => part.type === undefined || asList(part.type).filter((each) => String(each) !== "null").length > 1,
  );
  const own = all?.filter((value) => !hasSeveralTypes || typeOfValue(value) === (type === "integer" ? "number" : type));
  const values = own?.length ? own : all;
  return type === "boolean" && values?.join() === "false,true" ? undefined : values;
}

export function typeOfValue(json: string): string {
  const value: unknown = JSON.parse(json);
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** For an integer, "over 0" is "at least 1". */
function wholeLimit(keyword: string, { value, exclusive }: Limit): Limit {
  const sign = keyword === "minimum" ? 1 : -1;
  const whole = exclusive ? Math.floor(sign * value) + 1 : Math.ceil(sign * value);
  return { value: sign * whole + 0, exclusive: false };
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
  const saysNothing =
    keyword === "minContains" ? value === 1 : value === 0 && /^min(Length|Items|Properties)$/.test(keyword);
  if (typeof value === "number" && !saysNothing) limits.push({ value, exclusive: exclusive === true });
  if (typeof exclusive === "number") limits.push({ value: exclusive, exclusive: true });
  return limits;
}
