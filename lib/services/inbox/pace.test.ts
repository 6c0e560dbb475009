import { expect, test } from "vitest";
import { pollIntervalMs } from "./pace";

const MINUTE = 60_000;
const watched = (openPulls: number) => ({ watched: true, openPulls });
const added = (openPulls: number) => ({ watched: false, openPulls });

test("with credentials, only pull requests added one by one can slow the poller", () => {
  expect(pollIntervalMs(Array(200).fill(watched(500)), false, MINUTE)).toBe(MINUTE);
  expect(pollIntervalMs([added(30)], false, MINUTE)).toBe(MINUTE);
  expect(pollIntervalMs([added(100)], false, MINUTE)).toBe(3 * MINUTE);
});

test("without credentials, every page counts towards 20 requests an hour", () => {
  expect(pollIntervalMs([watched(0)], true, MINUTE)).toBe(3 * MINUTE);
  expect(pollIntervalMs([watched(250), added(2)], true, MINUTE)).toBe(15 * MINUTE);
});
