import { expect, test } from "vitest";
import { storable } from "./storable";

test("replaces NUL and lone surrogates in strings, keys and nested values", () => {
  expect(storable({ "a\0": ["x\ud83d", { b: "\ude00y" }] })).toEqual({ "a\uFFFD": ["x\uFFFD", { b: "\uFFFDy" }] });
});

test("leaves whole pairs and other values as they are", () => {
  const value = { emoji: "😀", at: new Date(0), bytes: new Uint8Array([0]), none: null, count: 1 };
  expect(storable(value)).toEqual(value);
});
