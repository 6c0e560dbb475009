import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkoutOf, checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { fixtureRepo } from "@/lib/git/testing/fixture-repo";
import type { CheckContext } from "@/lib/checks/check";
import type { Checkout } from "@/lib/ports/checkout";
import { checkContract } from "./check-contract";

const check = (checkout: Checkout) => checkContract({ checkout, signal: new AbortController().signal } as CheckContext);

const spec = (name: string, schema: string) => `openapi: 3.0.3
info: { title: ${name} }
paths:
  /${name}:
    get:
      responses:
        200:
          content:
            application/json:
              schema: ${schema}
`;

test("finds specs by content, through fragments, conversions and moves", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const report = await check(
    await checkoutOfChange(
      {
        "api/root.yml": spec("orders", "{ $ref: ../shared/order.yaml }"),
        "shared/order.yaml": "properties: { total: { type: number } }",
        "untouched.yaml": spec("untouched", "{ $ref: missing.yaml }"),
        "converted.yaml": spec("converted", "{ $ref: 'https://example.com/a.json' }"),
        "gone.yaml": spec("gone", "{}"),
        "token.yaml": spec("token", `{ enum: [a, ${token}] }`),
        "a.graphql": "type User { id: ID name: String age: Int }",
      },
      {
        "shared/order.yaml": "properties: {}",
        "converted.yaml": null,
        "v2/api.json": JSON.stringify(parse(spec("converted", "{ $ref: 'https://example.com/a.json' }"))),
        "gone.yaml": null,
        "token.yaml": spec("token", "{ enum: [a] }"),
        "a.graphql": "type User { id: ID }",
        "b.graphql": "extend type User { name: String }",
        "query.graphql": "query { user { id } }",
        "chart/map.yaml": "{{- if .Values.on }}\ndata: |\n  openapi: 3.0.0\n{{- end }}",
        "deps.json": '{ "dependencies": { "swagger": "2.0.0" } }',
      },
    ),
  );
  expect(report).toMatchObject({ examined: 5, gaps: [] });
  expect(report.items).toMatchObject([
    { path: "token.yaml", description: expect.stringContaining("[REDACTED]"), breaking: false },
    { path: "api/root.yml", description: "The field `total` of the 200 response was removed.", breaking: true },
    { path: "gone.yaml", location: "GET /gone", breaking: true },
    { path: "a.graphql", location: "User.age", breaking: true },
  ]);
});

test("a spec that cannot be read is a gap that names the cause", async () => {
  const names = ["broken", "dangling", "emptied", "outside"];
  const { gaps, items } = await check(
    await checkoutOfChange(Object.fromEntries(names.map((name) => [`${name}.yaml`, spec(name, "{}")])), {
      "broken.yaml": spec("broken", "a: b"),
      "dangling.yaml": spec("dangling", "{ $ref: '#/nowhere' }"),
      "emptied.yaml": "",
      "outside.yaml": spec("outside", "{ $ref: ../other.yaml }"),
      "new.gql": "type A {\n  a Int\n}",
    }),
  );
  expect(gaps.map((gap) => gap.text)).toEqual([
    expect.stringMatching(/broken.yaml, line 10: .* Correct the syntax/),
    expect.stringMatching(/"#\/nowhere" in dangling.yaml, line 10, points to nothing/),
    expect.stringMatching(/emptied.yaml .* no longer an OpenAPI/),
    expect.stringMatching(/outside.yaml .* never fetched/),
    expect.stringMatching(/new.gql .* Line 2/),
  ]);
  expect(items).not.toContainEqual(expect.objectContaining({ breaking: true }));
});

test("a change behind a reference that is not followed is a gap, and one that is followed is compared", async () => {
  const schemas = (type: string) => ({
    "inline.yaml": `${spec("inline", "{ $ref: 'urn:shop:cart' }")}components:
  schemas: { Cart: { $id: "urn:shop:cart", type: ${type} } }`,
    "dynamic.yaml": spec("dynamic", `{ $dynamicRef: '#item', $defs: { a: { $dynamicAnchor: item, type: ${type} } } }`),
    "schemas/owner.json": JSON.stringify({ $id: "https://shop.example/owner", type }),
    "schemas/tag.json": JSON.stringify({ type }),
    "bundle.json": JSON.stringify({
      $defs: { size: {}, box: { $id: "box", $ref: "#/$defs/size", $defs: { size: { type } } } },
    }),
  });
  const { gaps, items } = await check(
    await checkoutOfChange(
      {
        ...schemas("string"),
        "pets.yaml": spec("pets", "{ $ref: 'https://shop.example/pet' }"),
        "schemas/pet.yaml": "$id: https://shop.example/pet\nallOf: [{ $ref: owner }, { $ref: tag.json }]",
        "dropped.yaml": spec("dropped", "{ $ref: 'https://shop.example/old#/$defs/a' }"),
        "schemas/old.json": '{ "$id": "https://shop.example/old" }',
        "foreign.yaml": spec("foreign", "{ $ref: 'https://other.example/owner' }"),
        "boxes.yaml": spec("boxes", "{ $ref: 'bundle.json#/$defs/box' }"),
      },
      { ...schemas("integer"), "schemas/old.json": null },
    ),
  );
  expect(gaps.map((gap) => gap.text).sort()).toEqual([
    expect.stringMatching(/^dropped.yaml is not wholly compared.* in schemas.old.json\./),
    expect.stringMatching(/^dynamic.yaml .* in dynamic.yaml\./),
    expect.stringMatching(/^inline.yaml .* in inline.yaml\./),
    expect.stringMatching(/^pets.yaml .* in schemas.owner.json, schemas.tag.json\./),
  ]);
  expect(items).toMatchObject([{ path: "boxes.yaml", breaking: true }]);
});

test("no name, encoding or size lets a change pass unseen", async () => {
  // Without a BOM, so nothing says how to read it.
  const utf16 = (text: string) => Buffer.from(text, "utf16le");
  const schemes = Array.from({ length: 40 }, (_, index) => `s${index}`);
  const each = (value: string) => `{ ${schemes.map((name) => `${name}: ${value}`).join(", ")} }`;
  const { gaps, items } = await check(
    await checkoutOfChange(
      {
        "moved.yaml": spec("moved", "{ type: string }"),
        "parcels.yaml": spec("parcels", "{ $ref: schemas/package.json }"),
        "schemas/package.json": '{ "type": "string" }',
        "wide.yaml": utf16(spec("wide", "{ type: string }")),
        "wide.graphql": utf16("type A { a: Int b: Int }"),
      },
      {
        "moved.yaml": null,
        ".github/workflows/moved.yaml": spec("moved", "{ type: integer }"),
        "schemas/package.json": '{ "type": "integer" }',
        "wide.yaml": utf16(spec("wide", "{ type: integer }")),
        "wide.graphql": utf16("type A { a: Int }"),
        "settings.json": utf16("{}"),
        "twice.yaml": `${spec("twice", "{}")}paths: {}`,
        "ways.yaml": `${spec("ways", "{}")}security: [${each("[]")}]
components: { securitySchemes: ${each("{ type: oauth2, flows: { implicit: {}, password: {} } }")} }`,
      },
    ),
  );
  expect(items).toMatchObject([
    { path: ".github/workflows/moved.yaml", breaking: true },
    { path: "parcels.yaml", breaking: true },
  ]);
  expect(gaps.map((gap) => gap.text).sort()).toEqual([
    expect.stringMatching(/twice.yaml, line 11: Map keys must be unique/),
    expect.stringMatching(/ways.yaml .* over 1000 ways/),
    ...Array(2).fill(expect.stringMatching(/wide.graphql is not UTF-8/)),
    ...Array(2).fill(expect.stringMatching(/wide.yaml is not UTF-8/)),
  ]);
});

test("an id lasts while the change is the same", async () => {
  const repo = fixtureRepo({ "api.yaml": spec("a", "{ type: string }") });
  repo.branch("change");
  const idsAfter = async (text: string) => {
    repo.commit({ "api.yaml": text });
    return (await check(await checkoutOf(repo))).items.map((item) => item.id);
  };
  const first = await idsAfter(spec("a", "{ type: integer }"));
  expect(first).toHaveLength(1);
  expect(await idsAfter(`\uFEFF${spec("a", '{"type": "integer"}').replaceAll("\n", "\r\n")}`)).toEqual(first);
  expect(await idsAfter(spec("a", "{ type: boolean }"))).not.toEqual(first);
});
