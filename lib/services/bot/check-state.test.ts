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
  present: fc.constant(null),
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

test("a verdict that is followed passes only as a complete Ship, whatever was published", () => {
  const verdicts = fc.record({ outcome: fc.constantFrom(...OUTCOMES), incomplete: fc.boolean(), ofHead: fc.boolean() });
  fc.assert(
    fc.property(facts, verdicts, (given, present) => {
      const passes =
        present.outcome === "ship" && !present.incomplete && (present.ofHead || given.published === "ship");
      if (!passes) expect(checkStateOf({ ...given, present }).conclusion).not.toBe("success");
    }),
    { seed: 1, numRuns: 500 },
  );
});
