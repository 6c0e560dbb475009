import fc from "fast-check";
import { expect, test } from "vitest";
import type { CheckContext } from "@/lib/checks/check";
import type { Checkout } from "@/lib/ports/checkout";
import { checkContract } from "./check-contract";
import { compareGraphql } from "./graphql/compare-graphql";
import { compareOpenApi } from "./openapi/compare-openapi";
import { SpecFiles } from "./spec-files";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { ChangedFile } from "@/lib/review/diff";

type Files = Record<string, string>;
const { signal } = new AbortController();

function sidesOf(base: Files, head: Files) {
  const readBytes = async (path: string, at: "base" | "head") => Buffer.from({ base, head }[at][path] ?? "");
  const checkout = { readBytes, contentId: async () => "" } as unknown as Checkout;
  return { base: new SpecFiles(checkout, "base", signal), head: new SpecFiles(checkout, "head", signal) };
}

async function openApi(before: object, after: object) {
  const sides = sidesOf({ "a.json": JSON.stringify(before) }, { "a.json": JSON.stringify(after) });
  const [comparison] = await compareOpenApi(sides, [{ base: "a.json", head: "a.json" }]);
  return { changes: comparison!.changes, gaps: comparison!.gaps.map(({ text }) => text) };
}

async function graphql(before: string[], after: string[]) {
  const files = (texts: string[]) => Object.fromEntries(texts.map((text, index) => [`${index}.gql`, text]));
  const changed = Object.keys(files(after)).map((path) => ({ path, previousPath: null }) as ChangedFile);
  const found = await compareGraphql(sidesOf(files(before), files(after)), changed);
  return {
    changes: found.flatMap(({ changes }) => changes),
    gaps: found.flatMap(({ gaps }) => gaps.map(({ text }) => text)),
  };
}

const SAME = { changes: [], gaps: [] };
const text = { type: "string" };
const binary = { ...text, format: "binary" };
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const schemas = { Size: { type: "integer", default: 1, deprecated: true } };
const api = (post: object) => ({ openapi: "3.1.0", paths: { "/a": { post } }, components: { schemas } });
const echo = (schema: unknown, type = "application/json") => {
  const message = { content: { [type]: { schema } } };
  return api({ requestBody: message, responses: { 200: message } });
};
const field = (schema: unknown) => echo({ properties: { a: schema } }, "multipart/form-data");
const page = (more: object) => api({ parameters: [{ name: "page", in: "query", schema: text, ...more }] });

const SPELLINGS: object[][] = [
  [binary, { ...text, contentMediaType: "application/octet-stream" }, { contentMediaType: "Application/Octet-Stream" }],
  [
    { ...text, format: "byte" },
    { ...text, contentEncoding: "base64", contentMediaType: "application/octet-stream" },
  ],
  [{ ...text, nullable: true }, { type: ["null", "string"] }, { anyOf: [text, { type: "null" }] }],
  [{ ...text, enum: ["a", null], nullable: true }, { enum: [null, "a"] }, { oneOf: [{ const: "a" }, { const: null }] }],
  [{ const: 1 }, { type: "integer", enum: [1] }],
  [{ const: true }, { type: "boolean", enum: [true] }],
  [{ type: "boolean" }, { enum: [true, false] }],
  [{ enum: ["a", 1] }, { type: ["string", "integer"], enum: [1, "a"] }, { anyOf: [{ const: 1 }, { const: "a" }] }],
  [
    { type: "number", minimum: 0, exclusiveMinimum: true },
    { type: "number", exclusiveMinimum: 0 },
  ],
  [
    { type: "integer", exclusiveMaximum: 1 },
    { type: "integer", maximum: 0, exclusiveMaximum: false, multipleOf: 1 },
  ],
  [{ type: ["string", "integer"], pattern: "a" }, { oneOf: [{ type: "integer" }, { ...text, pattern: "a" }] }],
  [{ type: "object" }, { type: "object", additionalProperties: {}, required: [], nullable: false, minProperties: 0 }],
  [{ type: "array" }, { type: "array", items: {}, uniqueItems: false, minItems: 0 }],
  [
    { type: "array", items: [text] },
    { type: "array", prefixItems: [text] },
  ],
  [{ allOf: [ref("Size")], nullable: true }, { oneOf: [ref("Size"), { type: "null" }] }],
  [
    { ...ref("Size"), default: 2 },
    { ...schemas.Size, default: 2 },
  ],
];

test.each([
  ...SPELLINGS,
  [binary, { contentMediaType: "image/png" }],
  [{}, { nullable: true }],
  [{ type: "number", enum: [1] }, { const: 1 }],
])("%j is the same as %j", async (first, ...others) => {
  for (const other of others) {
    expect(await openApi(field(first), field(other))).toEqual(SAME);
    expect(await openApi(field(other), field(first))).toEqual(SAME);
  }
});

test.each([
  [echo(binary, "image/png"), echo(undefined, "Image/PNG")],
  [
    echo(binary, "application/octet-stream"),
    echo({ contentMediaType: "application/octet-stream" }, "application/octet-stream"),
  ],
  [echo(text, "text/plain; a=1; b=2"), echo(text, 'text/plain;b=2;a=1;charset="UTF-8"')],
  [page({}), page({ required: false, deprecated: false, style: "form", explode: true, allowEmptyValue: false })],
  [page({ in: "header", name: "X-Page" }), page({ in: "header", name: "x-page", style: "simple" })],
  [
    {
      ...api({
        parameters: [{ name: "a", in: "formData", type: "file" }],
        produces: ["image/png"],
        responses: { 200: { schema: { type: "file" } } },
      }),
      openapi: undefined,
      swagger: "2.0",
    },
    api({
      requestBody: { content: { "multipart/form-data": { schema: { properties: { a: binary } } } } },
      responses: { 200: { content: { "image/png": {} } } },
    }),
  ],
])("operation %# is the same in both spellings", async (before, after) => {
  expect(await openApi(before, after)).toEqual(SAME);
});

test.each([
  [binary, { ...text, contentEncoding: "base64" }],
  [binary, text],
  [{ contentMediaType: "image/png" }, { contentMediaType: "image/gif" }],
  [
    { type: "number", exclusiveMinimum: 0 },
    { type: "number", minimum: 1 },
  ],
  [{ const: 1 }, { const: "1" }],
])("%j to %j still breaks", async (before, after) => {
  expect((await openApi(field(before), field(after))).changes).toContainEqual(
    expect.objectContaining({ breaking: true }),
  );
});

test("no spec differs from itself shuffled and respelt", async () => {
  type Twins = [object, object];
  const twins =
    (build: (parts: object[]) => object) =>
    (parts: Twins[]): Twins => [build(parts.map(([first]) => first)), build(parts.map(([, second]) => second))];
  const { schema } = fc.letrec<{ schema: Twins }>((tie) => {
    const some = fc.array(tie("schema"), { minLength: 1, maxLength: 3 });
    const leaf = fc
      .constantFrom(...SPELLINGS)
      .chain((all) => fc.tuple(fc.constantFrom(...all), fc.constantFrom(...all)));
    return {
      schema: fc.oneof(
        { maxDepth: 3 },
        leaf,
        some.map(twins((parts) => ({ properties: { ...parts }, required: Object.keys(parts) }))),
        some.map(twins((parts) => ({ allOf: parts.map((part, index) => ({ properties: { [index]: part } })) }))),
        some.map(twins((oneOf) => ({ oneOf }))),
        some.map(
          twins((parts) => ({
            anyOf: parts.map((part, index) => ({ properties: { a: { ...part, readOnly: index === 0 } } })),
          })),
        ),
      ),
    };
  });
  const specOf = (body: object, id: string) => {
    const message = { content: { "application/json": { schema: body }, "text/xml": {} } };
    const post = {
      parameters: [{ name: id, in: "path" }, ...["a", "b"].map((name) => ({ name, in: "query", schema: body }))],
      security: [{ key: [], oauth: ["read", "write"] }, { basic: [] }],
      requestBody: message,
      responses: { 200: message, 404: {} },
      callbacks: { done: { "{$url}/a": { post: { requestBody: message } }, "{$url}/b": { post: {} } } },
    };
    return {
      ...api({}),
      servers: [{ url: "/v1" }, { url: "/v2" }],
      paths: { [`/a/{${id}}`]: { post }, "/b": { get: {} } },
    };
  };
  await fc.assert(
    fc.asyncProperty(schema, fc.infiniteStream(fc.nat()), async ([first, second], ranks) => {
      const shuffle = <T>(items: T[]) =>
        items
          .map((item) => ({ item, rank: ranks.next().value }))
          .sort((a, b) => a.rank - b.rank)
          .map(({ item }) => item);
      const shuffled = JSON.parse(JSON.stringify(specOf(second, "orderId")), (_key, value) => {
        if (Array.isArray(value)) return shuffle(value);
        return value && typeof value === "object" ? Object.fromEntries(shuffle(Object.entries(value))) : value;
      });
      expect(await openApi(specOf(first, "id"), shuffled)).toEqual(SAME);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  [
    field({ type: "integer", maximum: 1000 }),
    field({ type: "integer", maximum: "1000" }),
    /`maximum: "1000"` at .*properties.a must be a number/,
  ],
  [page({}), page({ in: "QUERY" }), /`in: "QUERY"` at paths.\/a.post.parameters.0 must be one of query/],
  [page({ required: true }), page({ required: "true" }), /`required: "true"`/],
  [field(text), field({ type: "String" }), /`type: "String"`/],
  [field(text), field({ ...text, required: true }), /must be a list of field names/],
  [field(text), field({ ...text, enum: "a" }), /must be a list/],
  [api({}), { ...api({}), paths: { "/a": { POST: {} } } }, /`POST` at paths.\/a must be in lower case/],
])(
  "what is invalid is named by the change that brings it in, and is not misread: %#",
  async (valid, invalid, named) => {
    expect(await openApi(valid, invalid)).toEqual({ changes: [], gaps: [expect.stringMatching(named)] });
    expect(await openApi(invalid, invalid)).toEqual(SAME);
    const { changes, gaps } = await openApi(invalid, valid);
    expect([new Set(changes.map(({ breaking }) => breaking)), gaps]).toEqual([new Set([false]), []]);
  },
);

test("a spec in UTF-16 is compared", async () => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const files = (schema: object, fields: string) => ({
    "a.json": utf16(JSON.stringify(field(schema))),
    "a.graphql": utf16(`type A { ${fields} }`),
  });
  const checkout = await checkoutOfChange(files(text, "a: Int b: Int"), files({ type: "boolean" }, "a: Int"));
  const { items, gaps } = await checkContract({ checkout, signal } as CheckContext);
  expect(gaps).toEqual([]);
  expect(items).toMatchObject([{ path: "a.json" }, { path: "a.json" }, { location: "A.b" }]);
});

test.each([
  [["type A { a(x: Int, y: Int): Int b: Int }"], ["extend type A { b: Int } type A { a(y: Int, x: Int): Int }"]],
  [
    ["type A { a(f: F = { x: 1, y: [{ p: 1, q: 2 }] }): Int }"],
    ["type A { a(f: F = { y: [{ q: 2, p: 1 }], x: 1 }): Int }"],
  ],
  [
    ["scalar J input F { j: J = { x: 1, y: 2 } } type A { a(f: F = {}): Int }"],
    ["scalar J input F { j: J = { y: 2, x: 1 } } type A { a(f: F = {}): Int }"],
  ],
  [
    ["input F { x: Int y: Int } type A { a(f: F = { x: 1, y: 2 }): Int }"],
    ["input F { y: Int x: Int } type A { a(f: F = { y: 2, x: 1 }): Int }"],
  ],
  [
    ['type A { a(n: [Float] = 1, i: ID = 1, s: String = """s"""): Int }'],
    ['type A { a(n: [Float] = [1.0], i: ID = "1", s: String = "s"): Int }'],
  ],
  [
    ["union U = A | B enum E { X Y }", "scalar S"],
    ["union U = B enum E { Y X }", "scalar S extend union U = A"],
  ],
  [
    ["type A implements I & J { a: Int }", "scalar S"],
    ["type A implements J { a: Int }", "scalar S extend type A implements I"],
  ],
  [["schema { query: Query mutation: M }"], ["extend schema { mutation: M }"]],
])("GraphQL %j is the same as %j", async (before, after) => {
  expect(await graphql(before, after)).toEqual(SAME);
  expect(await graphql(after, before)).toEqual(SAME);
});

test("a GraphQL input field's default is part of the contract", async () => {
  const { changes } = await graphql(["input F { n: Int = 1 }"], ["input F { n: Int = 2 }"]);
  expect(changes).toEqual([{ location: "F.n", description: "F.n changed its default from 1 to 2.", breaking: true }]);
});

test.each([
  ['type A { a(n: Int = "1"): Int }', /the default of A.a\(n\), "1", is no Int/],
  ["type A { a: String a(n: Int = 1): Int }", /A.a is defined twice/],
])("invalid GraphQL is named: %s", async (after, named) => {
  expect(await graphql(["type A { a(n: Int = 1): Int }"], [after])).toEqual({
    changes: [],
    gaps: [expect.stringMatching(named)],
  });
});
