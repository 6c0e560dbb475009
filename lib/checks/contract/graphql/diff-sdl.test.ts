import { parse } from "graphql";
import { expect, test } from "vitest";
import { diffSdl } from "./diff-sdl";

test.each([
  ["type A { a: Int b: B }", '"Worded" type A { b: B } extend type A { a: Int }', []],
  ["type A { a: Int b: B }", "type A { c: C }", ["!A.a", "!A.b", "A.c"]],
  ["type A { a: B b: B! }", "type A { a: B! b: B }", ["!A.b", "A.a"]],
  ["scalar S", "scalar S extend input Filter { a: Int! b: Int }", ["!Filter", "Filter"]],
  ["type Query { a(f: F = { x: 1 }): Int }", "type Query { a(f: F = { x: 2 }): Int }", ["!Query.a"]],
  [
    "input F { o: O = ASC } type A { a(f: F = { o: ASC }): Int }",
    "input F { o: O = ASC } type A { a(f: F = { o: ASC }, n: Int!): Int }",
    ["!A.a"],
  ],
  ["enum E { A B }", "enum E { A C }", ["!E", "E"]],
  ["type A implements Node { a: Int }", "type A { a: Int @deprecated }", ["!A", "A.a"]],
  ["type A { b: B } type B { a: Int }", "type A { b: B }", ["!B"]],
  ["schema { query: A }", "schema { query: B }", ["!schema"]],
])("%s → %s", (before, after, expected) => {
  const changes = diffSdl([...parse(before).definitions], [...parse(after).definitions]);
  expect(changes.map(({ breaking, location }) => (breaking ? `!${location}` : location))).toEqual(expected);
});
