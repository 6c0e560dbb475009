import fc from "fast-check";
import { expect, test } from "vitest";
import { diffApi } from "./diff-api";
import { Documents } from "./documents";
import { asObject } from "./json";
import { ApiReader } from "./read-api";

function diff(before: object, after: object, signal = new AbortController().signal) {
  const read = (spec: object) => {
    const documents = new Documents(new Map([["api.json", JSON.stringify(spec)]]));
    return new ApiReader(documents, asObject(documents.parse("api.json"))).read();
  };
  return diffApi(read(before), read(after), signal);
}

const api = (post: object, components = {}) => ({ openapi: "3.1.0", paths: { "/orders": { post } }, components });
const json = (schema: object) => ({ content: { "application/json": { schema } } });
const echo = (schema: object, schemas = {}) =>
  api({ requestBody: json(schema), responses: { 200: json(schema) } }, { schemas });
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const text = { type: "string" };
const object = (properties: object, ...required: string[]) => ({ type: "object", properties, required });

test.each<[string, object, object, string[]]>([
  ["an optional field is added", object({}), object({ a: text }), []],
  ["a required field is added", object({}), object({ a: text }, "a"), ["request"]],
  ["a required read-only field is added", object({}), object({ a: { ...text, readOnly: true } }, "a"), []],
  ["a field is removed", object({ a: text }), object({}), ["request", "response"]],
  ["a field becomes optional", object({ a: text }, "a"), object({ a: text }), ["response"]],
  ["a field becomes write-only", object({ a: text }), object({ a: { ...text, writeOnly: true } }), ["response"]],
  ["null is allowed", text, { type: ["string", "null"] }, ["response"]],
  ["an enum narrows", { enum: ["a", "b"] }, { enum: ["a"] }, ["request"]],
  ["a limit tightens", { type: "number", maximum: 5 }, { type: "number", exclusiveMaximum: 5 }, ["request"]],
  ["a pattern changes", { ...text, pattern: "a" }, { ...text, pattern: "b" }, ["request", "response"]],
  ["an integer becomes a number", { type: "integer" }, { type: "number" }, ["response"]],
  ["items change type", { items: text }, { items: { type: "boolean" } }, ["request", "response"]],
  ["a variant is added", text, { oneOf: [{ type: "boolean" }, text] }, ["response"]],
  ["allOf requires more", object({ a: text }), { allOf: [object({ a: text }), { required: ["a"] }] }, ["request"]],
  ["a pattern now matches anything", { ...text, pattern: "a" }, { ...text, pattern: ".*" }, ["response"]],
  ["a condition is added", text, { ...text, not: { const: "a" } }, ["request"]],
  [
    "an inherited variant is removed",
    { allOf: [{ anyOf: [object({ a: text }), object({ b: text })] }] },
    object({ a: text }),
    ["request"],
  ],
])("when %s, it breaks in the right direction", async (_name, before, after, broken) => {
  const changes = await diff(echo(before), echo(after));
  expect(changes).not.toEqual([]);
  const breaking = changes.filter((change) => change.breaking);
  expect(breaking.map(({ description }) => /request|response/.exec(description)?.[0])).toEqual(broken);
});

const page = (more = {}) => ({ parameters: [{ name: "page", in: "query", schema: text, ...more }] });

test.each<[object, object, string, boolean]>([
  [{}, page(), "The query parameter `page` was added.", false],
  [page(), page({ required: true }), "The query parameter `page` is now required.", true],
  [{ responses: { 404: {} } }, {}, "The 404 response was removed.", true],
  [
    { requestBody: json(text) },
    { requestBody: {} },
    "The media type application/json of the request body was removed.",
    true,
  ],
  [{}, { security: [{ key: [] }] }, "The endpoint now takes key; it took no credentials.", true],
  [
    { security: [{ a: [] }] },
    { security: [{ a: [] }, { b: [] }] },
    "The endpoint now takes a, or b; it took a.",
    false,
  ],
])("operation change %#", async (before, after, description, breaking) => {
  expect(await diff(api(before), api(after))).toEqual([{ location: "POST /orders", description, breaking }]);
});

test("a webhook's request is read by clients", async () => {
  const hook = (schema: object) => ({ openapi: "3.1.0", webhooks: { paid: { post: { requestBody: json(schema) } } } });
  expect(await diff(hook(object({ a: text }, "a")), hook(object({ a: text })))).toMatchObject([{ breaking: true }]);
});

test("a change within a cycle is reported once for each direction", async () => {
  const tree = (name: string, id: object) =>
    echo(ref(name), { [name]: object({ id, children: { type: "array", items: ref(name) } }) });
  expect(await diff(tree("Node", text), tree("Tree", text))).toEqual([]);
  expect(
    (await diff(tree("Node", text), tree("Node", { type: "integer" }))).map((change) => change.description),
  ).toEqual([
    "The field `id` of the request body changed type from string to integer.",
    "The field `id` of the 200 response changed type from string to integer.",
  ]);
});

test("the value that selects a variant is part of the contract, and its component's name is not", async () => {
  const pets = (value: string, name: string) =>
    echo(
      { oneOf: [ref(name)], discriminator: { propertyName: "kind", mapping: { [value]: ref(name).$ref } } },
      { [name]: object({ kind: text }) },
    );
  expect(await diff(pets("cat", "Cat"), pets("cat", "Feline"))).toEqual([]);
  expect(await diff(pets("cat", "Cat"), pets("feline", "Cat"))).toMatchObject([{ breaking: true }, { breaking: true }]);
});

test("a reference that leads outside is not mistaken for an empty schema", async () => {
  const fields = { a: { $ref: "https://example.com/a.json" }, b: {} };
  expect(await diff(echo(object(fields)), echo(object({ ...fields, b: { title: "B" } })))).toEqual([]);
});

test("Swagger 2 rewritten as OpenAPI 3, with a path parameter renamed, has no changes", async () => {
  const swagger = {
    parameters: [
      { name: "id", in: "path", type: "string" },
      { name: "order", in: "body", schema: { ...text, "x-nullable": true } },
    ],
    responses: { 200: { schema: text } },
  };
  const openapi = {
    parameters: [{ name: "orderId", in: "path", schema: text }],
    requestBody: json({ anyOf: [text, { type: "null" }] }),
    responses: { 200: json(text) },
  };
  expect(
    await diff(
      { swagger: "2.0", basePath: "/v1", paths: { "/{id}": { put: swagger } } },
      { openapi: "3.1.0", servers: [{ url: "https://example.com/v1" }], paths: { "/{orderId}": { put: openapi } } },
    ),
  ).toEqual([]);
});

test("no schema differs from itself reordered", async () => {
  const { schema } = fc.letrec<{ schema: object }>((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(text, { type: ["integer", "null"] }, { enum: ["a", "b"] }, { enum: [1, 2] }),
      fc.record({ properties: fc.dictionary(fc.constantFrom("a", "b", "c"), tie("schema")) }),
      fc.record({ items: tie("schema") }),
      fc.record({ oneOf: fc.array(tie("schema"), { maxLength: 3 }) }),
      fc.record({ allOf: fc.array(tie("schema"), { maxLength: 2 }) }),
    ),
  }));
  const reversed = (value: object) =>
    JSON.parse(JSON.stringify(value), (_key, inner) => {
      if (Array.isArray(inner)) return inner.toReversed();
      return typeof inner === "object" ? Object.fromEntries(Object.entries(inner).reverse()) : inner;
    });
  await fc.assert(
    fc.asyncProperty(schema, async (value) => {
      expect(await diff(echo(value), echo(reversed(value)))).toEqual([]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a comparison that is under way can be cancelled", async () => {
  const cancel = new AbortController();
  const comparing = diff(echo(text), echo(text), cancel.signal);
  cancel.abort(new Error("Cancelled"));
  await expect(comparing).rejects.toThrow("Cancelled");
});
