import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { OBJECTION_SIDE, disputeKey } from "./disagreement";
import { isLive, type Ledger } from "./finding";
import { deriveFindings } from "./findings";
import { PERSON, SEEDED, arbitraryLedger, filing, ledger, opinion } from "./testing/ledgers";
import { applyTriage, isConfirmedBy, refusalOf, undoOf, type Triage } from "./triage";

const derive = (facts: Ledger) => deriveFindings(facts, "balanced");
const apply = (facts: Ledger, steps: Triage[]) => steps.reduce((next, step) => applyTriage(next, step, PERSON), facts);

/** Every step that the page offers in this state. */
function offered(facts: Ledger): Triage[] {
  const { findings, disagreements } = derive(facts);
  const onFindings = findings.flatMap((finding): Triage[] => {
    const findingId = finding.id;
    const states = (["resolve", "dismiss"] as const).map((type) => ({ type, findingId }));
    if (!isLive(finding)) return [...states, { type: "reopen", findingId }];
    const type = isConfirmedBy(finding, PERSON) ? "withdraw" : "confirm";
    return [...states, { type, findingId }, { type: "edit", findingId, edit: { priority: "P2" } }];
  });
  const onEntries = disagreements.flatMap(({ key, sides, ruling }): Triage[] =>
    ruling
      ? [{ type: "unrule", key }]
      : [null, sides[0].id, sides[1].id].map((sideId) => ({ type: "rule", key, sideId })),
  );
  return [...onFindings, ...onEntries];
}

describe("triage", () => {
  it("can be undone step by step, and no undoing step is refused", () => {
    fc.assert(
      fc.property(arbitraryLedger, fc.array(fc.nat(), { maxLength: 12 }), (start, choices) => {
        let facts = start;
        const history = [];
        for (const choice of choices) {
          const steps = offered(facts);
          const step = steps[choice % steps.length];
          if (!step) return;
          history.unshift({ before: derive(facts), back: undoOf(step, facts, PERSON) });
          facts = apply(facts, [step]);
        }
        for (const { before, back } of history) {
          for (const step of back) {
            expect(refusalOf(step, derive(facts), PERSON)).toBeNull();
            facts = apply(facts, [step]);
          }
          expect(derive(facts)).toEqual(before);
        }
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });

  it("reopens a finding that was dismissed by siding with the objection", () => {
    const disputed = ledger([filing("a", "qa")], [opinion("a", "engineer", "dispute")]);
    const ruled = apply(disputed, [{ type: "rule", key: disputeKey("a"), sideId: OBJECTION_SIDE }]);
    expect(derive(ruled).findings[0]?.status).toBe("dismissed");
    expect(derive(apply(ruled, [{ type: "reopen", findingId: "a" }]))).toEqual(derive(disputed));
  });

  describe.each(["a", null])("between a P1 and a P3 (merged into %s)", (mergedInto) => {
    const clash = ledger([filing("a", "qa"), filing("b", "engineer", { priority: "P3", mergedInto })]);
    const side = (sideId: string | null): Triage => ({ type: "rule", key: "rating:a:b", sideId });
    const edit = (priority: "P0" | "P2"): Triage => ({
      type: "edit",
      findingId: "a",
      edit: { priority, title: "Mine" },
    });

    it.each([
      ["siding with the milder after an edit", [edit("P0"), side("b")], "P3", false],
      ["siding with the stricter after an edit", [edit("P2"), side("a")], "P1", false],
      ["an edit after siding", [side("b"), edit("P0")], "P0", true],
      ["siding again", [side("b"), edit("P0"), side("b")], "P3", false],
      ["an edit before both were let stand", [edit("P0"), side(null)], "P0", false],
    ])("%s wins, and keeps the rewording", (_name, steps, priority, editedSince) => {
      const { findings, disagreements } = derive(apply(clash, steps));
      expect(findings.find(({ id }) => id === "a")).toMatchObject({ priority, title: "Mine" });
      expect(disagreements).toMatchObject([{ editedSince }]);
    });

    it.each([
      [[edit("P0")], side("b")],
      [[side("b"), edit("P0")], { type: "unrule", key: "rating:a:b" } as const],
    ])("an undo brings the edit back", (earlier, step) => {
      const before = apply(clash, earlier);
      expect(derive(apply(before, [step, ...undoOf(step, before, PERSON)]))).toEqual(derive(before));
    });
  });

  it("refuses to confirm a finding into which one's own was merged", () => {
    const merged = ledger([filing("a", "qa"), filing("b", "", { author: PERSON, mergedInto: "a" })]);
    expect(refusalOf({ type: "confirm", findingId: "a" }, derive(merged), PERSON)).toMatch(/someone else/);
  });
});
