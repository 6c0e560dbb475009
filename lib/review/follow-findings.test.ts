import fc from "fast-check";
import { expect, it } from "vitest";
import type { Ledger } from "./finding";
import { deriveFindings } from "./findings";
import { followFindings, withFindings } from "./follow-findings";
import type { Level } from "./levels";
import { PERSON, SEEDED, arbitraryLedger, filing, ledger, opinion } from "./testing/ledgers";
import { applyTriage } from "./triage";

const CHANGES = ["confirm", "dismiss", "reopen", "rule", "dispute", "merge", "move", "file", "drop", "level"] as const;

function changed(facts: Ledger, type: (typeof CHANGES)[number], one: number, other: number): Ledger {
  const { filings, opinions } = facts;
  const [target, second] = [filings[one % filings.length], filings[other % filings.length]];
  if (type === "file" || !target || !second) return { ...facts, filings: [...filings, filing(`n${one}`, "qa")] };
  const patch = (fields: object) => ({
    ...facts,
    filings: filings.map((each) => (each === target ? { ...each, ...fields } : each)),
  });
  const entry = deriveFindings(facts, "balanced").disagreements[one % 3];
  switch (type) {
    case "rule":
      return entry ? applyTriage(facts, { type, key: entry.key, sideId: entry.sides[1].id }, PERSON) : facts;
    case "dispute":
      return { ...facts, opinions: [...opinions, opinion(target.id, "security", "dispute")] };
    case "merge":
      return patch({ mergedInto: target === second ? null : (second.mergedInto ?? second.id) });
    case "move":
      return patch({ path: ["a.ts", "b.ts", "c.ts", null][other % 4] });
    case "drop":
      return { ...facts, filings: filings.filter((each) => each !== target), opinions: opinions.slice(other % 2) };
    case "level":
      return facts;
    default:
      return applyTriage(facts, { type, findingId: target.id }, PERSON);
  }
}

it("gives what deriveFindings gives, whatever changes from one ledger to the next", () => {
  const changes = fc.array(fc.tuple(fc.constantFrom(...CHANGES), fc.nat(99), fc.nat(99)), { size: "medium" });
  fc.assert(
    fc.property(arbitraryLedger, changes, (start, steps) => {
      const derive = followFindings();
      let [facts, level]: [Ledger, Level] = [start, "balanced"];
      for (const [turn, [type, one, other]] of steps.slice(0, 20).entries()) {
        facts = changed(facts, type, one * 20 + turn, other);
        if (type === "level") level = other % 2 ? "light" : "balanced";
        expect(derive(facts, level)).toEqual(deriveFindings(facts, level));
      }
    }),
    SEEDED,
  );
});

it("keeps the findings of other files as the same objects", () => {
  const derive = followFindings();
  const facts = ledger([filing("a", "qa"), filing("b", "qa", { path: "b.ts" })]);
  const before = derive(facts, "light").findings;
  const after = derive(applyTriage(facts, { type: "resolve", findingId: "a" }, PERSON), "light").findings;
  expect(after.map((finding) => before.includes(finding))).toEqual([false, true]);
});

it("takes in a finding as it now stands, in its old position, and refuses one that it does not know", () => {
  const [a, b] = [filing("a", "qa"), filing("b", "qa")];
  const [onA, onB] = [opinion("a", "security", "dispute"), opinion("b", "security", "dispute")];
  const facts = { ...ledger([a, b]), opinions: [onA, onB] };
  const [resolved, later] = [{ ...a, state: "resolved" as const }, opinion("a", "architect", "confirm")];
  const part = { ...ledger([resolved]), opinions: [onA, later] };
  expect(withFindings(facts, part)).toEqual({ ...ledger([resolved, b]), opinions: [onA, onB, later] });
  expect(withFindings(facts, ledger([a]))?.opinions).toEqual([onB]);
  expect(withFindings(facts, ledger([filing("c", "qa")]))).toBeNull();
});
