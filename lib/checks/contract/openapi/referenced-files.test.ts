import { expect, test } from "vitest";
import { addressesIn } from "./referenced-files";

test("a line of millions of words does not overflow the stack, or hide the next reference", () => {
  expect(addressesIn(`$ref: ${"a ".repeat(4_900_000)}\n$ref: my pets.yaml#/Pet`).at(-1)).toBe("my pets.yaml");
});
