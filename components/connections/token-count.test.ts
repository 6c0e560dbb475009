import { expect, test } from "vitest";
import { parseTokenCount } from "./token-count";

test.each([
  [" ", null],
  ["128000", 128_000],
  ["128,000", 128_000],
  ["32.5K", 32_500],
  ["1.5 M", 1_500_000],
  ["1,5M", NaN],
  ["lots", NaN],
])("%j is %s tokens", (typed, count) => expect(parseTokenCount(typed)).toBe(count));
