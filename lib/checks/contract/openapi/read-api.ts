import { AppError } from "@/lib/app-error";
import type { Documents } from "./documents";
import { asList, asObject, declaredEntries, type JsonObject } from "./json";
import { SchemaReader } from "./read-schema";
import { readSecurity, type Access } from "./security";
import { BINARY, type Schema } from "./schema";
import { upgradeOperation } from "./swagger";
import { METHODS, validate, type Fault } from "./validate";

/** OpenAPI says to ignore these as parameters, since it describes them elsewhere. */
const RESERVED_HEADERS = ["accept", "content-type"];
const PLACEHOLDER = /\{([^{}]*)\}/g;

export interface Api {
  title: string;
  /** The paths that the servers' addresses end in. Hosts differ by environment and are left out. */
  basePaths: string[];
  /** By method and path, without the names of path parameters. */
  operations: Map<string, Operation>;
  faults: Fault[];
}

export interface Operation {
  location: string;
  /** The API makes this call, as with a webhook, so clients read the request and write the response. */
  outgoing: boolean;
  operationId?: string;
  deprecated: boolean;
  security: Access[];
  parameters: Map<string, Parameter>;
  body?: { required: boolean; content: Content };
  responses: Map<string, { headers: Map<string, Parameter>; content: Content }>;
}

export interface Parameter {
  label: string;
  required: boolean;
  deprecated: boolean;
  allowsEmpty: boolean;
  /** How a value is written. */
  style: string;
  schema: Schema;
}

/** By media type. */
export type Content = Map<string, Schema>;

/** Reads Swagger 2 and OpenAPI 3 into one form, which keeps only what a client can tell. */
export class ApiReader {
  private readonly schemas: SchemaReader;
  private readonly operations = new Map<string, Operation>();

  constructor(
    private readonly documents: Documents,
    private readonly root: JsonObject,
  ) {
    this.schemas = new SchemaReader(documents);
  }

  read(): Api {
    const { root, documents } = this;
    if (root.paths != null && asObject(root.paths) !== root.paths) {
      throw new AppError("invalid", "Its `paths` is not a map. List each path as a key under it.");
    }
    const faults = validate(root, documents);
    for (const [path, item] of inOrder(documents.resolve(root.paths))) this.addPath(path, item, false);
    for (const [name, item] of declaredEntries(documents.resolve(root.webhooks ?? root["x-webhooks"]))) {
      this.addPath(`webhook ${name}`, item, true);
    }
    return {
      title: String(asObject(root.info).title),
      basePaths: basePathsOf(root),
      operations: this.operations,
      faults,
    };
  }

  private addPath(path: string, node: unknown, outgoing: boolean): void {
    const item = this.documents.resolve(node);
    for (const method of METHODS.filter((name) => item[name])) {
      const location = `${method.toUpperCase()} ${path}`;
      const declared = this.documents.resolve(item[method]);
      const parameters = [...asList(item.parameters), ...asList(declared.parameters)].map((parameter) =>
        this.documents.resolve(parameter),
      );
      const operation = this.root.swagger
        ? upgradeOperation(declared, parameters, this.root, this.documents)
        : { ...declared, parameters };
      const key = location.replace(PLACEHOLDER, "{}");
      // Paths that differ only in the names of their parameters are forbidden, but some specs have them.
      let free = this.operations.has(key) && !outgoing ? location : key;
      // A callback may call several addresses with one method.
      while (outgoing && this.operations.has(free)) free += "'";
      this.operations.set(free, this.operation(location, operation, outgoing));
      if (outgoing) continue;
      for (const [name, callback] of Object.entries(asObject(declared.callbacks))) {
        for (const [, target] of inOrder(this.documents.resolve(callback))) {
          this.addPath(`callback ${name} of ${location}`, target, true);
        }
      }
    }
  }

  private operation(location: string, node: JsonObject, outgoing: boolean): Operation {
    const inPath = [...location.matchAll(PLACEHOLDER)].map(([, name]) => name);
    const parameters = new Map<string, Parameter>();
    for (const parameter of asList(node.parameters).map(asObject)) {
      const place = String(parameter.in);
      const name = place === "header" ? String(parameter.name).toLowerCase() : String(parameter.name);
      if (parameter.$ref || (place === "header" && RESERVED_HEADERS.includes(name))) continue;
      const key = place === "path" && inPath.includes(name) ? `path #${inPath.indexOf(name)}` : `${place} ${name}`;
      parameters.set(key, this.parameter(`${place} parameter \`${parameter.name}\``, parameter));
    }
    for (const [index, name] of outgoing ? [] : inPath.entries()) {
      if (parameters.has(`path #${index}`)) continue;
      parameters.set(`path #${index}`, this.parameter(`path parameter \`${name}\``, { in: "path" }));
    }
    const body = node.requestBody ? this.documents.resolve(node.requestBody) : undefined;
    return {
      location,
      outgoing,
      operationId: typeof node.operationId === "string" ? node.operationId : undefined,
      deprecated: node.deprecated === true,
      security: readSecurity(node.security ?? (outgoing ? [] : this.root.security), this.root, this.documents),
      parameters,
      body: body && { required: body.required === true, content: this.content(body) },
      responses: new Map(
        declaredEntries(this.documents.resolve(node.responses)).map(([status, value]) => {
          const response = this.documents.resolve(value);
          const headers = Object.entries(asObject(response.headers))
            .filter(([name]) => name.toLowerCase() !== "content-type")
            .map(([name, header]): [string, Parameter] => [
              name.toLowerCase(),
              this.parameter(`${status} response header \`${name}\``, this.documents.resolve(header)),
            ]);
          return [status.replace(/xx/, "XX"), { headers: new Map(headers), content: this.content(response) }];
        }),
      ),
    };
  }

  private parameter(label: string, node: JsonObject): Parameter {
    const [media] = this.content(node);
    const schema = media?.[1] ?? this.schemas.read(node.schema);

    return {
      label,
      required: node.required === true || node.in === "path",
      deprecated: node.deprecated === true,
      allowsEmpty: node.allowEmptyValue === true,
      style: media?.[0] ?? styleOf(node, schema),
      schema,
    };
  }

  private content(holder: JsonObject): Content {
    return new Map(
      Object.entries(asObject(holder.content)).map(([type, media]) => [
        mediaTypeOf(type),
        asBody(type, this.schemas.read(this.documents.resolve(media).schema)),
      ]),
    );
  }
}

/** Where two entries come to share a key, their order in the file must not decide between them. */
function inOrder(map: JsonObject): [string, unknown][] {
  return declaredEntries(map).sort(([a], [b]) => (a < b ? -1 : 1));
}

function mediaTypeOf(written: string): string {
  const [type, ...parameters] = written.toLowerCase().replace(/[\s"]/g, "").split(";");
  return [type, ...parameters.filter((parameter) => !/^(charset=utf-?8)?$/.test(parameter)).sort()].join(";");
}

/** OpenAPI 3.0 calls a body of raw bytes a binary string. In 3.1 its media type says all, and the schema is empty. */
function asBody(mediaType: string, schema: Schema): Schema {
  const [only, other] = schema.variants;
  if (!only || other || only.type !== "string" || /json/i.test(mediaType)) return schema;
  const rules = [...only.rules].filter((rule) => rule !== BINARY && !rule.startsWith("contentMediaType:"));
  if (rules.length === only.rules.size) return schema;
  return { ...schema, variants: [{ ...only, type: "any", rules: new Set(rules) }] };
}

/** `explode` matters only to an array or an object, and is named only where it is not the style's default. */
function styleOf(parameter: JsonObject, { variants }: Schema): string {
  const style = String(parameter.style ?? (parameter.in === "query" || parameter.in === "cookie" ? "form" : "simple"));
  if (style === "deepObject" || !variants.some(({ type }) => type === "array" || type === "object")) return style;
  if (style === "form") return (parameter.explode ?? true) ? style : "form, not exploded";
  return parameter.explode === true ? `${style}, exploded` : style;
}

function basePathsOf(root: JsonObject): string[] {
  const addresses = asList(root.servers)
    .map(asObject)
    .map(({ url, variables }) =>
      String(url).replace(PLACEHOLDER, (_all, name: string) => `${asObject(asObject(variables)[name]).default}`),
    );
  if (typeof root.basePath === "string") addresses.push(root.basePath);
  return [...new Set(addresses.map((url) => url.replace(/^([^/]*\/\/)?[^/]*/, "").replace(/\/$/, "") || "/"))].sort();
}
