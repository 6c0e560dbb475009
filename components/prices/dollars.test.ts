import { expect, test } from "vitest";
import { parseDollars } from "./dollars";

test.each([
  [" ", null],
  ["0", 0],
  [" $ 2.50", 2.5],
  [".075", 0.075],
  ["2,500", NaN],
  ["$", NaN],
])("%j is %s dollars", (typed, dollars) => expect(parseDollars(typed)).toBe(dollars));
