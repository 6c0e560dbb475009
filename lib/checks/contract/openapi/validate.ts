import type { Documents } from "./documents";
import { asList, asObject, canonical, declaredEntries, isObject, type JsonObject } from "./json";

export const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/** A value that OpenAPI does not allow where it stands. */
export interface Fault {
  /** Such as `maximum: "1000"`. */
  written: string;
  /** The keys that lead to it, from the root or from the last `$ref`. */
  place: string;
  expected: string;
}

interface Rule {
  expected: string;
  allows(value: unknown): boolean;
  /** What a wrong value plainly means, if anything. */
  meaning?(text: string): unknown;
}

const NUMBER: Rule = {
  expected: "a number, without quotes",
  allows: (value) => typeof value === "number",
  meaning: (text) => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined),
};
const FLAG: Rule = {
  expected: "true or false, without quotes",
  allows: (value) => typeof value === "boolean",
  meaning: (text) => (/^(true|false|yes|no)$/i.test(text) ? /^[ty]/i.test(text) : undefined),
};
const TEXT: Rule = { expected: "text", allows: (value) => typeof value === "string" };
const LIST: Rule = { expected: "a list", allows: Array.isArray };
const MAP: Rule = { expected: "a map", allows: isObject };
const SCHEMA: Rule = { ...FLAG, expected: "a schema", allows: (value) => isObject(value) || FLAG.allows(value) };

function oneOf(...words: string[]): Rule {
  return {
    expected: `one of ${words.join(", ")}`,
    allows: (value) => words.includes(String(value)),
    meaning: (text) => words.find((word) => word.toLowerCase() === text.toLowerCase()),
  };
}

const each = (keywords: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(keywords.split(" ").map((keyword) => [keyword, rule]));

const TYPE = oneOf("string", "number", "integer", "boolean", "array", "object", "null", "file");
const VALUE_RULES: Record<string, Rule> = {
  ...each("minimum maximum multipleOf minLength maxLength minItems maxItems", NUMBER),
  ...each("minProperties maxProperties minContains maxContains", NUMBER),
  ...each("exclusiveMinimum exclusiveMaximum", {
    expected: "a number, true or false, without quotes",
    allows: (value) => NUMBER.allows(value) || FLAG.allows(value),
    meaning: (text) => NUMBER.meaning?.(text) ?? FLAG.meaning?.(text),
  }),
  ...each("nullable x-nullable readOnly writeOnly deprecated uniqueItems", FLAG),
  ...each("format pattern contentEncoding contentMediaType", TEXT),
  type: { ...TYPE, allows: (value) => [value].flat().every(TYPE.allows) },
  enum: LIST,
  items: { ...SCHEMA, allows: (value) => SCHEMA.allows(value) || LIST.allows(value) },
};

/** Only what the comparison reads. A Swagger 2 parameter is its own schema. */
const RULES = {
  root: each("security servers consumes produces", LIST),
  path: { parameters: LIST, ...each(METHODS.join(" "), MAP) },
  operation: {
    ...each("parameters security consumes produces", LIST),
    ...each("requestBody responses callbacks", MAP),
    deprecated: FLAG,
  },
  parameter: {
    ...VALUE_RULES,
    ...each("required explode allowEmptyValue", FLAG),
    in: oneOf("query", "header", "path", "cookie", "querystring", "body", "formData"),
    style: oneOf("form", "simple", "label", "matrix", "spaceDelimited", "pipeDelimited", "deepObject", "cookie"),
    collectionFormat: oneOf("csv", "ssv", "tsv", "pipes", "multi"),
    schema: SCHEMA,
    content: MAP,
  },
  message: { required: FLAG, schema: SCHEMA, ...each("content headers", MAP) },
  schema: {
    ...VALUE_RULES,
    ...each("allOf oneOf anyOf prefixItems", LIST),
    ...each("properties patternProperties dependentSchemas dependentRequired", MAP),
    ...each("additionalProperties unevaluatedProperties not", SCHEMA),
    required: { ...LIST, expected: "a list of field names, beside `properties`" },
  },
  scheme: {
    type: oneOf("apiKey", "http", "basic", "oauth2", "openIdConnect", "mutualTLS"),
    in: oneOf("query", "header", "cookie"),
  },
} satisfies Record<string, Record<string, Rule>>;

type Kind = keyof typeof RULES;
type Child = [kind: Kind, node: unknown, key: string];

/**
 * Finds the faults in what a spec's operations use. Where the meaning of one is plain, it is put in the value's place,
 * so that the comparison does not take `maximum: "1000"` for no maximum.
 */
export function validate(root: JsonObject, documents: Documents): Fault[] {
  const faults: Fault[] = [];
  const seen = new Set<JsonObject>();
  const queue: Child[] = [["root", root, ""]];
  for (const [kind, node, place] of queue) {
    if (!isObject(node) || seen.has(node)) continue;
    seen.add(node);
    const report = (key: string, expected: string, written = `${key}: ${canonical(node[key])}`): void =>
      void faults.push({ written: written.slice(0, 80), place: place || "the top level", expected });
    if (typeof node.$ref === "string") queue.push([kind, documents.target(node), node.$ref]);

    if (kind === "path") {
      for (const key of Object.keys(node).filter(
        (key) => !METHODS.includes(key) && METHODS.includes(key.toLowerCase()),
      )) {
        report(key, "in lower case", key);
        node[key.toLowerCase()] ??= node[key];
      }
    }
    const rules: Record<string, Rule> = RULES[kind];
    for (const [key, value] of Object.entries(node)) {
      const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
      if (!rule || value === null || rule.allows(value)) continue;
      report(key, rule.expected);
      if (typeof value === "string") node[key] = rule.meaning?.(value.trim()) ?? value;
    }
    if (kind === "operation") {
      for (const parameter of asList(node.parameters).map(asObject)) {
        if (!parameter.$ref && (parameter.name == null || parameter.in == null))
          report("parameters", "a parameter with `name` and `in`", canonical(parameter));
      }
    }
    for (const [childKind, child, key] of childrenOf(kind, node, documents)) {
      queue.push([childKind, child, place ? `${place.slice(-200)}.${key}` : key]);
    }
  }
  return faults;
}

function childrenOf(kind: Kind, node: JsonObject, documents: Documents): Child[] {
  const at = (childKind: Kind, ...keys: string[]): Child[] =>
    keys.filter((key) => key in node).map((key) => [childKind, node[key], key]);
  const within = (childKind: Kind, key: string, entries: [string, unknown][]): Child[] =>
    entries.map(([name, child]) => [childKind, child, `${key}.${name}`]);
  const under = (childKind: Kind, ...keys: string[]): Child[] =>
    keys.flatMap((key) =>
      typeof node[key] === "object" ? within(childKind, key, Object.entries(node[key] ?? {})) : [],
    );
  const declared = (childKind: Kind, key: string, value: unknown = node[key]): Child[] =>
    within(childKind, key, declaredEntries(documents.resolve(value)));

  switch (kind) {
    case "root": {
      const schemes = node.securityDefinitions ?? documents.resolve(node.components).securitySchemes;
      const paths = ["paths", "webhooks", "x-webhooks"].flatMap((key) => declared("path", key));
      return [...paths, ...declared("scheme", "securitySchemes", schemes)];
    }
    case "path":
      return [...under("parameter", "parameters"), ...at("operation", ...METHODS)];
    case "operation":
      return [
        ...under("parameter", "parameters"),
        ...at("message", "requestBody"),
        ...declared("message", "responses"),
        ...Object.values(asObject(node.callbacks)).flatMap((callback) => declared("path", "callbacks", callback)),
      ];
    case "parameter":
    case "message":
      return [...at("schema", "schema", "items"), ...under("message", "content"), ...under("parameter", "headers")];
    case "schema":
      return [
        ...at("schema", "items", "additionalProperties", "unevaluatedProperties", "not", "if", "then", "else"),
        ...at("schema", "contains", "propertyNames", "contentSchema"),
        ...under("schema", "properties", "patternProperties", "dependentSchemas"),
        ...under("schema", "allOf", "oneOf", "anyOf", "prefixItems"),
      ];
    case "scheme":
      return [];
  }
}

/** The faults in the first list that are not in the second. A fault that only moved counts as the same. */
export function faultsOnlyIn(these: Fault[], others: Fault[]): Fault[] {
  const places = new Set(others.map(({ written, place }) => `${written} ${place}`));
  const spare = new Map<string, number>();
  for (const { written } of others) spare.set(written, (spare.get(written) ?? 0) + 1);
  const take = ({ written }: Fault): boolean => {
    const left = spare.get(written) ?? 0;
    spare.set(written, left - 1);
    return left > 0;
  };
  return these
    .filter((fault) => !(places.has(`${fault.written} ${fault.place}`) && take(fault)))
    .filter((fault) => !take(fault));
}
