import type { Documents } from "./documents";
import { asList, asObject, declaredEntries, type JsonObject } from "./json";

const FORM_TYPES = ["application/x-www-form-urlencoded", "multipart/form-data"];
const ARRAY_STYLES: Record<string, string> = { ssv: "spaceDelimited", pipes: "pipeDelimited", tsv: "tabDelimited" };

/** A Swagger 2 operation as OpenAPI 3 writes it. `parameters` are resolved, and include those of the path. */
export function upgradeOperation(
  operation: JsonObject,
  parameters: JsonObject[],
  root: JsonObject,
  documents: Documents,
): JsonObject {
  const mediaTypes = (field: string): string[] => asList(operation[field] ?? root[field]).map(String);
  const responses = declaredEntries(operation.responses).map(([status, node]) => {
    const { schema, headers } = documents.resolve(node);
    const upgraded = Object.entries(asObject(headers)).map(([name, header]) => [name, withSchema(asObject(header))]);
    const content = schema ? contentOf(mediaTypes("produces"), withoutFile(schema)) : {};
    return [status, { headers: Object.fromEntries(upgraded), content }];
  });
  return {
    ...operation,
    parameters: parameters
      .filter((parameter) => parameter.in !== "body" && parameter.in !== "formData")
      .map(withSchema),
    requestBody: requestBodyOf(parameters, mediaTypes("consumes")),
    responses: Object.fromEntries(responses),
  };
}

function requestBodyOf(parameters: JsonObject[], consumes: string[]): JsonObject | undefined {
  const body = parameters.findLast((parameter) => parameter.in === "body");
  if (body) return { required: body.required, content: contentOf(consumes, body.schema) };
  const fields = parameters.filter((parameter) => parameter.in === "formData");
  if (fields.length === 0) return undefined;
  const required = fields.filter((field) => field.required === true).map((field) => field.name);
  const properties = Object.fromEntries(fields.map((field) => [field.name, withoutFile(field)]));
  const types = consumes.filter((type) => FORM_TYPES.some((form) => type.toLowerCase().startsWith(form)));
  const usual = fields.some((field) => field.type === "file") ? FORM_TYPES.slice(1) : FORM_TYPES.slice(0, 1);
  const content = contentOf(types.length > 0 ? types : usual, {
    type: "object",
    properties,
    required,
  });
  return { required: required.length > 0, content };
}

function withoutFile(schema: unknown): unknown {
  return asObject(schema).type === "file" ? { type: "string", format: "binary" } : schema;
}

function contentOf(types: string[], schema: unknown): JsonObject {
  return Object.fromEntries((types.length > 0 ? types : ["application/json"]).map((type) => [type, { schema }]));
}

/** In Swagger 2 a parameter is its own schema. */
function withSchema(parameter: JsonObject): JsonObject {
  const format = String(parameter.collectionFormat);
  return {
    ...parameter,
    schema: parameter.schema ?? parameter,
    style: ARRAY_STYLES[format],
    explode: format === "multi",
  };
}
