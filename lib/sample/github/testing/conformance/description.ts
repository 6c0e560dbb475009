import { createRequire } from "node:module";
import Ajv from "ajv";
import { CORRECTIONS } from "./exceptions";

export interface Schema {
  $ref?: string;
  type?: string;
  nullable?: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

interface Message {
  required?: boolean;
  content?: Record<string, { schema: Schema; examples?: Record<string, { value: unknown }> }>;
}

export interface Operation {
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

export interface Description {
  paths: Record<string, Record<string, Operation>>;
  "x-webhooks": Record<string, { post: Operation }>;
  components: { schemas: Record<string, Schema> };
}

// The package's index would load every edition, some 400 MB.
export const description: Description = createRequire(import.meta.url)(
  "@octokit/openapi/generated/api.github.com.json",
);

export function resolved<T extends object>(node: T): T {
  if (!("$ref" in node)) return node;
  const keys = String(node.$ref).split("/").slice(1);
  return resolved(keys.reduce<unknown>((parent, key) => Reflect.get(Object(parent), key), description) as T);
}

export function jsonSchemaOf(message: Message | undefined): Schema | undefined {
  return message && resolved(message).content?.["application/json"]?.schema;
}

/** What we send must be `whole`. What the stand-in sends is a `part`: it leaves out what nothing reads. */
type Extent = "whole" | "part";

const ajv = new Ajv({ allErrors: true, verbose: true, unknownFormats: "ignore", logger: false, validateSchema: false });
const added = new Set<string>();
const validators = { whole: new Map<Schema, Ajv.ValidateFunction>(), part: new Map<Schema, Ajv.ValidateFunction>() };

/** A field that GitHub does not describe is a problem too, although the description itself allows any. */
export function problemsWith(name: string, value: unknown, schema: Schema, extent: Extent): string[] {
  const validate = validators[extent].get(schema) ?? ajv.compile(toJsonSchema(schema, extent));
  validators[extent].set(schema, validate);
  if (validate(value)) return [];
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== "if" && keyword !== "anyOf")
    .map(({ dataPath, message, params, data }) => {
      const place = name + dataPath.replace(/\[\d+\]/g, "[]");
      if ("additionalProperty" in params) return `${place}.${params.additionalProperty} is not a field of GitHub's`;
      const allowed = "allowedValues" in params ? ` (${params.allowedValues.join(", ")})` : "";
      return `${place} ${message}${allowed}, but is ${JSON.stringify(data)?.slice(0, 80)}`;
    });
}

function toJsonSchema(schema: Schema, extent: Extent, closed = true): object {
  if (schema.$ref) return reference(schema.$ref, extent);
  if (schema.allOf) return toJsonSchema(merged(schema), extent, closed);
  const { nullable, required, properties, additionalProperties, items, anyOf, oneOf, ...rest } = schema;
  const convert = (inner: Schema): object => toJsonSchema(inner, extent);
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, convert(field)]);
  // Without `required`, several branches of a `oneOf` can match. Beside `properties`, a branch only adds conditions.
  const branches = (anyOf ?? oneOf)?.map((branch) => toJsonSchema(branch, extent, !properties));
  const converted = {
    ...rest,
    ...(extent === "whole" && required && { required }),
    ...(items && { items: convert(items) }),
    ...(branches && { anyOf: branches }),
    properties: Object.fromEntries(fields),
    additionalProperties:
      typeof additionalProperties === "object"
        ? convert(additionalProperties)
        : (additionalProperties ?? !(closed && fields.length > 0)),
  };
  return nullable ? { if: { type: "null" }, else: converted } : converted;
}

/** Ajv compiles each named schema once, when it is first needed. */
function reference($ref: string, extent: Extent): object {
  const name = $ref.replace("#/components/schemas/", "");
  const key = `${extent}-${name}`;
  if (!added.has(key)) {
    added.add(key);
    const schema = resolved<Schema>({ $ref });
    const corrected = { ...schema, properties: schema.properties && { ...schema.properties, ...CORRECTIONS[name] } };
    ajv.addSchema(toJsonSchema(corrected, extent), key);
  }
  return { $ref: key };
}

/** As one object, since each part alone would refuse the fields of the others. The first to describe a field wins. */
function merged({ allOf = [], ...own }: Schema): Schema {
  const parts = [...allOf.map(resolved).map((part) => (part.allOf ? merged(part) : part)), own];
  return {
    ...Object.assign({}, ...parts),
    properties: Object.assign({}, ...parts.toReversed().map(({ properties }) => properties)),
    required: [...new Set(parts.flatMap(({ required }) => required ?? []))],
  };
}
