import fc from "fast-check";
import { expect, test } from "vitest";
import { OUTCOMES } from "@/lib/review/verdict";
import { checkStateOf } from "./check-state";

const facts = fc.record({
  status: fc.constantFrom(
    "requested",
    "in_progress",
    "awaiting_approval",
    "publishing",
    "completed",
    "failed",
    "cancelled",
  ),
  steps: fc.constant<string[]>([]),
  published: fc.constantFrom(null, ...OUTCOMES),
  replaced: fc.boolean(),
  baseChanged: fc.boolean(),
  leftBehind: fc.boolean(),
});

test("only a published Ship that still stands passes, and a pass that is over never spins", () => {
  fc.assert(
    fc.property(facts, (given) => {
      const { conclusion } = checkStateOf(given);
      if (given.replaced || given.baseChanged || given.status === "failed" || given.status === "cancelled") {
        expect(conclusion).toBe("cancelled");
      }
      if (given.published === null) expect([null, "cancelled"]).toContain(conclusion);
      if (given.published !== "ship") expect(conclusion).not.toBe("success");
    }),
    { seed: 1, numRuns: 500 },
  );
});
