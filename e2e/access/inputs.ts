import { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

/** By field name. `ids` name things in the workspace under test; `plain` are values that a schema is fussy about. */
export interface Known {
  ids: Record<string, unknown>;
  plain: Record<string, unknown>;
}

/** Left out, they would stand for the real GitHub or OpenAI. */
const ADDRESSES = ["address", "baseUrl"];
const ID_FIELD = /(^id|Id|_id)s?$/;

/** Valid inputs, one for each branch of a union, with a real id in every field that takes one. */
export function inputsFor(name: string, schema: z.ZodType | Schema, { ids, plain }: Known) {
  function valuesOf(node: Schema, field: string): unknown[] {
    if (node.type !== "object" && field in ids) return [ids[field]];
    if (field in plain) return [plain[field]];
    if (node.type === "array") return valuesOf(node.items as Schema, field.replace(/s$/, "")).map((item) => [item]);
    const branches = (node.anyOf ?? node.oneOf)?.filter(({ type }) => type !== "null");
    if (branches) return branches.flatMap((branch) => valuesOf(branch, field));
    if (node.type === "object") return objectsOf(node);
    if (ID_FIELD.test(field)) throw new Error(`${name} takes ${field}. Give it a real one in e2e/access/target.ts.`);
    if (node.enum) return [node.enum[0]];
    if ("const" in node) return [node.const];
    if (node.type === "boolean") return [true];
    return [node.type === "number" || node.type === "integer" ? 1 : "x"];
  }

  function objectsOf({ properties = {}, required = [] }: Schema) {
    const wanted = (field: string) => required.includes(field) || ADDRESSES.includes(field) || ID_FIELD.test(field);
    return Object.entries(properties)
      .filter(([field]) => wanted(field))
      .reduce(
        (objects, [field, node]) =>
          objects.flatMap((object) => valuesOf(node as Schema, field).map((value) => ({ ...object, [field]: value }))),
        [{}],
      );
  }

  const isZod = schema instanceof z.ZodType;
  const inputs = valuesOf(
    isZod ? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) : schema,
    "",
  ) as object[];
  // A refusal must be for who is asking, not for what they sent.
  for (const input of inputs) {
    const error = isZod && schema.safeParse(input).error;
    if (error) throw new Error(`${name} needs a plain value in e2e/access/target.ts:\n${z.prettifyError(error)}`);
  }
  return inputs;
}

export function namesAnId(input: unknown, { ids }: Known): boolean {
  if (typeof input !== "object" || input === null) return false;
  return Object.entries(input).some(
    ([field, value]) => field.replace(/s$/, "") in ids || namesAnId(value, { ids, plain: {} }),
  );
}
