import { expect, test } from "vitest";
import { timeSince } from "./relative-time";

test.each([
  [-600, null],
  [59, null],
  [60, "1m"],
  [3_599, "59m"],
  [3_600, "1h"],
  [86_400 * 29, "29d"],
  [86_400 * 61, "2mo"],
  [86_400 * 800, "2y"],
])("%d seconds read as %s", (seconds, text) => expect(timeSince(0, seconds * 1000)).toBe(text));
