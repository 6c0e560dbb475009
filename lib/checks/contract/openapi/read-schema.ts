import { AppError } from "@/lib/app-error";
import type { Documents } from "./documents";
import { asObject, canonical, isObject, type JsonObject } from "./json";
import { enumOf, readVariant, typeOfValue } from "./read-variant";
import { ANYTHING, type Schema, type Variant } from "./schema";

const MAX_VARIANTS = 200_000;
const NOTHING: JsonObject = { type: [] };

interface Alternative {
  /** The entry of the innermost named `oneOf` or `anyOf` choice that led here. */
  option?: unknown;
  parts: JsonObject[];
}

/** Reads the schemas of one spec into a graph, which is cyclic where they are. */
export class SchemaReader {
  private readonly schemas = new Map<string, Schema>();
  private readonly ids = new Map<JsonObject, number>();
  private readonly unread: [Schema, JsonObject[]][] = [];
  private variantCount = 0;

  constructor(private readonly documents: Documents) {}

  read(node: unknown): Schema {
    const schema = this.schemaOf([node]);
    for (let next = this.unread.pop(); next; next = this.unread.pop()) this.fill(...next);
    return schema;
  }

  /** The schema for meeting all of these at once. It is filled in later, so that a cycle finds it here. */
  private schemaOf(nodes: unknown[]): Schema {
    const parts = this.expand(nodes);
    const key = parts
      .filter(
        (part) => this.outsideAddress(part) ?? Object.keys(part).some((key) => key !== "$ref" && key !== "description"),
      )
      .map((part) => this.ids.get(part) ?? this.ids.set(part, this.ids.size).size - 1)
      .sort((a, b) => a - b)
      .join();
    const known = this.schemas.get(key);
    if (known) return known;
    const schema: Schema = { ...ANYTHING, variants: [] };
    this.schemas.set(key, schema);
    this.unread.push([schema, parts]);
    return schema;
  }

  /** The nodes with all that their `$ref`s and `allOf`s bring in, each once. */
  private expand(nodes: unknown[]): JsonObject[] {
    const found = new Set(nodes);
    for (const node of found) {
      if (node === false) found.add(NOTHING);
      if (!isObject(node)) continue;
      if (typeof node.$ref === "string") found.add(this.documents.target(node));
      if (Array.isArray(node.allOf)) for (const part of node.allOf) found.add(part);
    }
    return [...found].filter(isObject);
  }

  /** One for each way to choose from the `oneOf`s and `anyOf`s among the parts. */
  private alternatives({ option: outer, parts }: Alternative, chosen: unknown[]): Alternative[] {
    const choice = parts
      .flatMap((part) => [part.oneOf, part.anyOf])
      .find(
        (options): options is unknown[] => Array.isArray(options) && options.length > 0 && !chosen.includes(options),
      );
    if (choice) {
      // A subtype may extend the very schema that lists it, and is then the only choice.
      const taken = choice.filter((option) => isObject(option) && this.isAmong(option, parts));
      return (taken.length > 0 ? taken : choice).flatMap((option) =>
        this.alternatives({ option: nameOf(option) ? option : outer, parts: this.expand([...parts, option]) }, [
          ...chosen,
          choice,
        ]),
      );
    }
    if (++this.variantCount > MAX_VARIANTS) {
      throw new AppError("too_large", `Its schemas combine into over ${MAX_VARIANTS} variants. Split the spec.`);
    }
    return [{ option: outer, parts }];
  }

  private isAmong(option: JsonObject, parts: JsonObject[]): boolean {
    const target = typeof option.$ref === "string" ? this.documents.target(option) : option;
    return isObject(target) && parts.includes(target);
  }

  private outsideAddress(part: JsonObject): string | undefined {
    const target = typeof part.$ref === "string" && this.documents.target(part);
    return typeof target === "string" ? target : undefined;
  }

  /** A default overrides those of the schemas that it extends. Among the rest, order decides nothing. */
  private defaultOf(parts: JsonObject[]): string | undefined {
    const stating = parts.filter((part) => part.default !== undefined);
    const overridden = new Set(stating.length > 1 ? stating.flatMap((part) => this.expand([part]).slice(1)) : []);
    const defaults = stating.filter((part) => !overridden.has(part)).map((part) => canonical(part.default));
    return [...new Set(defaults)].sort().join(" or ") || undefined;
  }

  private fill(schema: Schema, parts: JsonObject[]): void {
    const alternatives = this.alternatives({ parts }, []);
    // A choice between one schema and null is that schema, made nullable.
    const [only, second] = alternatives.filter((each) => typesOf(each.parts).join() !== "null");
    const own = only && !second ? only.parts : parts;
    for (const flag of ["readOnly", "writeOnly", "deprecated"] as const) {
      schema[flag] = own.some((part) => part[flag] === true);
    }
    schema.default = this.defaultOf(parts) ?? this.defaultOf(own);

    for (const { option, parts: all } of alternatives) {
      const types = typesOf(all);
      schema.nullable ||= types.includes("null") || all.some((part) => (part.nullable ?? part["x-nullable"]) === true);
      const rules = [
        ...all.flatMap((part) => this.outsideAddress(part) ?? []).map((address) => `$ref: ${address}`),
        ...all.flatMap((part) => discriminatorRules(part, option)),
      ];
      for (const type of types.filter((type) => type !== "null")) {
        const variant = { ...readVariant(type, all, (nodes) => this.schemaOf(nodes)), name: nameOf(option) };
        for (const rule of rules) variant.rules.add(rule);
        // A choice among constants is an enum with a description for each value.
        const sibling = variant.values && schema.variants.find((other) => other.values && isAlike(other, variant));
        if (sibling) sibling.values = [...new Set([sibling.values ?? [], variant.values ?? []].flat())].sort();
        else schema.variants.push(variant);
      }
    }
  }
}

function isAlike(first: Variant, second: Variant): boolean {
  const [one, other] = [first, second].map(({ type, limits, rules }) =>
    canonical([type, [...limits], [...rules].sort()]),
  );
  return one === other;
}

function nameOf(option: unknown): string | undefined {
  if (!isObject(option)) return undefined;
  if (typeof option.$ref === "string") return option.$ref.split("/").at(-1);
  return typeof option.title === "string" ? option.title : undefined;
}

/** Without a mapping, the value that selects a variant is its component's name, which then belongs to the contract. */
function discriminatorRules({ discriminator, oneOf, anyOf }: JsonObject, option: unknown): string[] {
  if (!discriminator) return [];
  const { propertyName = discriminator, mapping } = asObject(discriminator);
  const name = [oneOf, anyOf].flat().includes(option) ? nameOf(option) : undefined;
  if (name === undefined) return [`discriminator: ${propertyName}`];
  const mapped = Object.entries(asObject(mapping)).filter(([, target]) => String(target).split("/").at(-1) === name);
  const values = mapped.length > 0 ? mapped.map(([value]) => value).sort() : [name];
  return [`discriminator: ${propertyName} = ${values.join(" or ")}`];
}

/** The types that all parts allow. Where none states one, it is what their keywords imply. */
function typesOf(parts: JsonObject[]): string[] {
  const stated = parts.filter((part) => part.type !== undefined).map((part) => [part.type].flat().map(String));
  const allows = (types: string[], type: string): boolean =>
    types.includes(type) || (type === "integer" && types.includes("number"));
  if (stated.length > 0) {
    const types = [...new Set(stated.flat())].filter((type) => stated.every((all) => allows(all, type)));
    return types.filter((type) => type !== "integer" || !types.includes("number"));
  }
  if (parts.some((part) => part.properties ?? part.additionalProperties ?? Array.isArray(part.required))) {
    return ["object"];
  }
  if (parts.some((part) => part.items ?? part.prefixItems)) return ["array"];
  const values = enumOf(parts);
  if (values) {
    const isWhole = values.every((value) => typeOfValue(value) !== "number" || Number.isInteger(Number(value)));
    return [...new Set(values.map(typeOfValue))].map((type) => (type === "number" && isWhole ? "integer" : type));
  }
  return [
    parts.some((part) => part.contentMediaType ?? part.contentEncoding ?? part.format === "binary") ? "string" : "any",
  ];
}
