import pg from "pg";
import { describe, expect, it, vi } from "vitest";
import { db } from "@/lib/db/client";
import { loadLedger } from "@/lib/db/pass-facts";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { OBJECTION_SIDE, disputeKey } from "@/lib/review/disagreement";
import type { Claim } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { withFindings } from "@/lib/review/follow-findings";
import { applyTriage, type Triage } from "@/lib/review/triage";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const CLAIM: Claim = { kind: "bug", priority: "P0", category: "security", title: "Mine", body: "", confidence: 1 };
const ON_LINE_3 = { claim: CLAIM, path: "pay.js", lines: { side: "head", start: 3, end: 3 } } as const;

/** A finished review with one P1, which qa filed and a peer disputed. */
async function reviewed() {
  const filed = addFinding("Charged twice", { file_path: "pay.js", original_code: "charge(fee);" });
  const harness = await startReviewHarness({
    script: panelScript({
      review: ({ role }) => (role === "qa" ? { calls: [filed, finish()] } : undefined),
      cross_check: answerAll("dispute"),
    }),
  });
  const { passId, findings } = await harness.review();
  return {
    ...harness,
    passId,
    findingId: findings[0]!.id,
    triage: (...steps: Triage[]) => invoke(harness.caller, "triageReview", { passId, steps }),
    finding: async (id = findings[0]!.id) => (await harness.assessment(passId)).findings.find((it) => it.id === id),
    storedVerdict: async () => (await db().pass.findUniqueOrThrow({ where: { id: passId } })).verdict,
  };
}

describe("triageReview", () => {
  it("stores what the page shows beforehand, with the verdict and an event for each step", async () => {
    const { passId, findingId, caller, triage, assessment, storedVerdict } = await reviewed();
    const key = disputeKey(findingId);
    const steps: [Triage, string, string][] = [
      [{ type: "confirm", findingId }, "consensus-ready", "hold"],
      [{ type: "withdraw", findingId }, "open", "hold"],
      [{ type: "resolve", findingId }, "resolved", "ship"],
      [{ type: "dismiss", findingId }, "dismissed", "ship"],
      [{ type: "reopen", findingId }, "open", "hold"],
      [{ type: "edit", findingId, edit: { priority: "P3", title: "Reworded" } }, "open", "ship"],
      [{ type: "edit", findingId, edit: null }, "open", "hold"],
      [{ type: "rule", key, sideId: OBJECTION_SIDE }, "dismissed", "ship"],
      [{ type: "reopen", findingId }, "open", "hold"],
      [{ type: "rule", key, sideId: "finding" }, "consensus-ready", "hold"],
      [{ type: "withdraw", findingId }, "open", "hold"],
      [{ type: "rule", key, sideId: null }, "open", "hold"],
      [{ type: "unrule", key }, "open", "hold"],
    ];
    const actor = { id: caller.actorId, kind: "person", name: caller.name } as const;
    for (const [step, status, outcome] of steps) {
      const shown = deriveFindings(applyTriage(await loadLedger(db(), passId), step, actor), "balanced");
      await triage(step);
      const { findings, disagreements } = await assessment(passId);
      expect({ findings, disagreements }).toEqual(shown);
      expect([step, findings[0]?.status, await storedVerdict()]).toMatchObject([step, status, { outcome }]);
    }
    const types = [{ type: { startsWith: "finding." } }, { type: { startsWith: "disagreement." } }];
    expect(await db().event.count({ where: { actorId: caller.actorId, OR: types } })).toBe(steps.length);
  });

  it("loads all findings once, and names those from which a page can bring its copy up to date", async () => {
    const { passId, findingId, caller, triage } = await reviewed();
    await invoke(caller, "addFinding", { passId, ...ON_LINE_3 });
    const before = await loadLedger(db(), passId);
    const query = vi.spyOn(pg.Client.prototype, "query");
    const { findingIds } = await triage({ type: "confirm", findingId }, { type: "dismiss", findingId });
    const statements = query.mock.calls.map(([statement]) => JSON.stringify(statement));
    expect(statements.filter((sql) => sql.includes("ruleText") && !sql.includes("f.id = ANY"))).toHaveLength(1);

    const part = await invoke(caller, "getFindings", { passId, findingIds });
    expect(part.filings).toMatchObject([{ id: findingId, state: "dismissed" }]);
    expect(withFindings(before, part)).toEqual(await loadLedger(db(), passId));
  });

  it("lets the later of an edit and a ruling decide the rating", async () => {
    const { passId, findingId, caller, triage, finding, assessment, storedVerdict } = await reviewed();
    const mild = {
      ...ON_LINE_3,
      claim: { ...CLAIM, priority: "P3" },
      lines: { side: "head", start: 2, end: 2 },
    } as const;
    const { findingId: sideId } = await invoke(caller, "addFinding", { passId, ...mild });
    const { key } = (await assessment(passId)).disagreements.find(({ type }) => type === "rating")!;
    const edit: Triage = { type: "edit", findingId, edit: { priority: "P0", title: "Reworded" } };
    await triage(edit, { type: "rule", key, sideId });
    expect([await finding(), await storedVerdict()]).toMatchObject([
      { priority: "P3", title: "Reworded" },
      { outcome: "ship" },
    ]);
    await triage(edit);
    expect(await finding()).toMatchObject({ priority: "P0" });
  });

  it("stores none of the steps when one is refused", async () => {
    const { findingId, triage, finding } = await reviewed();
    await expect(triage({ type: "resolve", findingId }, { type: "confirm", findingId })).rejects.toThrow(/Reopen it/);
    await expect(triage({ type: "rule", key: disputeKey(findingId), sideId: "x" })).rejects.toThrow(/two sides/);
    expect(await finding()).toMatchObject({ status: "open" });
  });

  it("drops a suggestion that changes nothing", async () => {
    const { findingId, triage, finding } = await reviewed();
    await triage({ type: "edit", findingId, edit: { suggestedCode: "chargeOnce(fee);\r\n" } });
    expect(await finding()).toMatchObject({
      suggestedCode: "chargeOnce(fee);",
      edit: { suggestedFor: "charge(fee);" },
    });
    await triage({ type: "edit", findingId, edit: { suggestedCode: "charge(fee);" } });
    expect(await finding()).toMatchObject({ suggestedCode: null });
  });

  it("is closed to viewers, to other workspaces and on a pass that was replaced", async () => {
    const { passId, findingId, workspace, triage, review } = await reviewed();
    const input = { passId, steps: [{ type: "dismiss" as const, findingId }] };
    const viewer = await seedMember(workspace.id, "viewer");
    await expect(invoke(viewer.caller, "triageReview", input)).rejects.toMatchObject({ code: "forbidden" });

    const other = await reviewed();
    await expect(invoke(other.caller, "triageReview", input)).rejects.toMatchObject({ code: "not_found" });
    await expect(other.triage({ type: "dismiss", findingId })).rejects.toThrow(/not part of the review/);

    await review();
    await expect(triage({ type: "dismiss", findingId })).rejects.toThrow(/newer review/);
  });
});

describe("a person's own finding", () => {
  it("quotes its lines, counts in the verdict, and is confirmed only by someone else", async () => {
    const { passId, caller, workspace, triage, finding, storedVerdict } = await reviewed();
    const { findingId } = await invoke(caller, "addFinding", { passId, ...ON_LINE_3, suggestedCode: "" });
    expect(await finding(findingId)).toMatchObject({ originalCode: "refund(fee);", suggestedCode: "", status: "open" });
    expect(await storedVerdict()).toMatchObject({ outcome: "block" });

    await expect(triage({ type: "confirm", findingId })).rejects.toThrow(/someone else/);
    const peer = await seedMember(workspace.id);
    await invoke(peer.caller, "triageReview", { passId, steps: [{ type: "confirm", findingId }] });
    expect(await finding(findingId)).toMatchObject({ status: "consensus-ready" });
    await expect(invoke(caller, "removeFinding", { passId, findingId })).rejects.toThrow(/Dismiss it instead/);
  });

  it("can be removed again, by its author alone", async () => {
    const { passId, caller, findingId: agents, finding, storedVerdict } = await reviewed();
    const { findingId } = await invoke(caller, "addFinding", { passId, ...ON_LINE_3 });
    await expect(invoke(caller, "removeFinding", { passId, findingId: agents })).rejects.toThrow(/your own/);
    await invoke(caller, "removeFinding", { passId, findingId });
    expect(await finding(findingId)).toBeUndefined();
    expect(await storedVerdict()).toMatchObject({ outcome: "hold" });
  });

  it("is refused, with the cause, where it cannot stand", async () => {
    const { passId, caller } = await reviewed();
    const add = (fields: object, by = caller) => invoke(by, "addFinding", { passId, ...ON_LINE_3, ...fields });
    await expect(add({ lines: { side: "head", start: 3, end: 4 } })).rejects.toThrow(/has only 3 lines/);
    await expect(add({ lines: { side: "head", start: 3, end: 2 } })).rejects.toThrow(/first line/);
    await expect(add({ lines: { side: "base", start: 1, end: 1 }, suggestedCode: "x" })).rejects.toThrow(/new version/);
    await expect(add({ path: "missing.js" })).rejects.toThrow(/not among the files/);
    await expect(add({}, (await seedWorkspace()).caller)).rejects.toMatchObject({ code: "not_found" });
  });
});
