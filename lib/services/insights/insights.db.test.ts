import { describe, expect, test, vi } from "vitest";
import { evalHarness, rule } from "@/lib/cli/eval/testing/eval-harness";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { parseCases } from "@/lib/eval/cases";
import { disputeKey } from "@/lib/review/disagreement";
import { claimSchema } from "@/lib/review/finding";
import type { Triage } from "@/lib/review/triage";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { BLOCKER, startPublishHarness, UNANCHORED } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import type { Caller } from "@/lib/services/use-case";

const insightsOf = (caller: Caller, filter = {}) => invoke(caller, "getInsights", filter);
const totalOf = async (caller: Caller, filter = {}) => (await insightsOf(caller, filter)).findings.total;
const take = (caller: Caller, passId: string, ...steps: Triage[]) => invoke(caller, "triageReview", { passId, steps });
const NONE = { accepted: 0, dismissed: 0, undecided: 0 };

async function casesOf(caller: Caller) {
  const { name, text } = await invoke(caller, "exportEvaluationSet", {});
  return parseCases(text, name);
}

describe("findings", () => {
  test("follow a person's triage, and count once when three agents filed them", async () => {
    const script = panelScript({ review: () => ({ calls: [BLOCKER, finish()] }) });
    const { caller, review } = await startReviewHarness({ script });
    const { passId, findings } = await review("balanced");
    expect(await totalOf(caller)).toEqual({ ...NONE, undecided: 1 });
    for (const [type, fate] of [
      ["confirm", "accepted"],
      ["withdraw", "undecided"],
      ["resolve", "accepted"],
      ["reopen", "undecided"],
      ["confirm", "accepted"],
      ["dismiss", "dismissed"],
    ] as const) {
      await take(caller, passId, { type, findingId: findings[0].id });
      expect(await totalOf(caller), type).toEqual({ ...NONE, [fate]: 1 });
    }
    await db().filing.update({ where: { id: findings[0].id }, data: { dismissReason: "intended" } });
    expect((await insightsOf(caller)).findings).toMatchObject({
      byAgent: ["architect", "engineer", "qa"].map((name) => ({ name, dismissed: 1 })),
      byModel: [{ name: SCRIPTED_MODEL, dismissed: 1 }],
      byCategory: [{ name: "correctness", dismissed: 1 }],
      byDismissReason: [{ name: "intended", dismissed: 1 }],
    });
  });

  test("follow a ruling on a dispute", async () => {
    const script = panelScript({
      review: ({ role }) => (role === "qa" ? { calls: [BLOCKER, finish()] } : undefined),
      cross_check: answerAll("dispute"),
    });
    const { caller, review } = await startReviewHarness({ script });
    const { passId, findings } = await review("balanced");
    const key = disputeKey(findings[0].id);
    await take(caller, passId, { type: "rule", key, sideId: "objection" });
    expect(await totalOf(caller)).toEqual({ ...NONE, dismissed: 1 });
    await take(caller, passId, { type: "rule", key, sideId: "finding" });
    expect(await totalOf(caller)).toEqual({ ...NONE, accepted: 1 });
  });

  test("are accepted by being published, and a person's own do not count", async () => {
    const { caller, passId, findings, publish } = await startPublishHarness();
    await invoke(caller, "addFinding", {
      passId,
      claim: claimSchema.parse(addFinding("Mine").arguments),
      path: "pay.js",
      lines: null,
    });
    await publish({ unticked: [findings[1].id] });
    expect(await totalOf(caller)).toEqual({ ...NONE, accepted: 1, undecided: 1 });
  });
});

test("only this workspace, repository and period count, and never the sample", async () => {
  const { caller, workspace, passId, publish } = await startPublishHarness();
  await publish();
  const expectNothing = async (who: Caller, filter = {}) => {
    expect(await insightsOf(who, filter)).toMatchObject({
      findings: { total: NONE },
      costs: { byModel: [] },
      times: { total: { passes: 0, median: null }, series: [] },
    });
    await expect(invoke(who, "exportEvaluationSet", filter)).rejects.toThrow("No review here makes a case");
  };
  expect(await totalOf(caller, { repository: "Acme/Shop" })).toMatchObject({ accepted: 2 });
  await expectNothing(caller, { repository: "acme/other" });
  await expectNothing((await seedWorkspace()).caller);

  const data = { createdAt: new Date(Date.now() - 8 * 86_400_000) };
  await db().pass.update({ where: { id: passId }, data });
  await db().filing.updateMany({ where: { placements: { some: { passId } } }, data });
  expect(await totalOf(caller, { period: "30d" })).toMatchObject({ accepted: 2 });
  await expectNothing(caller, { period: "7d" });

  await db().workspace.update({ where: { id: workspace.id }, data: { isSample: true } });
  await expectNothing(caller);
});

test("costs are at each run's own prices, and times of complete reviews only", async () => {
  let failing = false;
  const script = panelScript({ review: () => (failing ? WRONG_KEY : { calls: [BLOCKER, finish()] }) });
  const { caller, review } = await startReviewHarness({ script });
  const [first, second] = [await review("light"), await review("light", "everything")];
  failing = true;
  const third = await review("balanced", "everything");
  await take(caller, third.passId, { type: "confirm", findingId: first.findings[0].id });
  expect((await insightsOf(caller)).costs.total).toEqual({ spent: null, accepted: 1, perAccepted: null });

  for (const [{ passId }, input, seconds] of [
    [first, 1, 100],
    [second, 3, 200],
    [third, 0, 1],
  ] as const) {
    const createdAt = new Date("2026-01-07T12:00:00Z");
    const finalizedAt = new Date(createdAt.getTime() + seconds * 1000);
    const { runId } = await db().pass.update({ where: { id: passId }, data: { createdAt, finalizedAt } });
    const prices = { date: "2026-01-01", models: { [SCRIPTED_MODEL]: { input, output: 0 } } };
    await db().run.update({ where: { id: runId }, data: { settings: { prices } } });
    await db().agentRun.updateMany({ where: { runId }, data: { inputTokens: 0, cachedTokens: 0 } });
    await db().agentRun.updateMany({
      where: { runId, assignment: { path: ["task"], equals: "review" } },
      data: { inputTokens: 1_000_000 },
    });
  }
  const { costs, times } = await insightsOf(caller, { period: "all" });
  expect(costs.total).toEqual({ spent: 4, accepted: 1, perAccepted: 4 });
  const total = { passes: 3, timed: 2, median: 150, p90: 190 };
  expect(times).toEqual({ total, interval: "month", series: [{ start: "2026-01-01", ...total }] });
});

describe("the evaluation set", () => {
  test("labels a bug at its place in each triaged commit, until it is dismissed", async () => {
    const { caller, passId, findings, pull, review } = await startPublishHarness();
    const findingId = findings[0].id;
    await take(caller, passId, { type: "confirm", findingId });
    await pull.push({ files: { "pay.js": "// Fees\nconst fee = 1;\ncharge(fee);\nrefund(fee);\n" } });
    const second = await review("light");
    const label = (line: number) => ({ path: "pay.js", start_line: line, end_line: line, priority: "P0" });
    expect(await casesOf(caller)).toMatchObject([{ repo: "acme/shop", title: "Charge the fee", bugs: [label(2)] }]);

    await take(caller, second.passId, { type: "dismiss", findingId: findings[1].id });
    expect(await casesOf(caller)).toMatchObject([{ bugs: [label(3)] }, { bugs: [label(2)] }]);

    await take(caller, second.passId, { type: "dismiss", findingId });
    await expect(casesOf(caller)).rejects.toThrow("No review here makes a case");
  });

  test("calls a commit clean only once a complete review of it is published", async () => {
    const { caller, passId, triage, publish } = await startPublishHarness([UNANCHORED]);
    await triage("dismiss", 0);
    await expect(casesOf(caller)).rejects.toThrow("No review here makes a case");
    await publish();
    expect(await casesOf(caller)).toMatchObject([{ set: "clean", bugs: [] }]);
    await db().publication.updateMany({ where: { passId }, data: { incomplete: true } });
    await expect(casesOf(caller)).rejects.toThrow("No review here makes a case");
  });

  test("is run by eval", async () => {
    const { caller, publish, standIn } = await startPublishHarness([BLOCKER]);
    await publish();
    const { text } = await invoke(caller, "exportEvaluationSet", {});
    const harness = await evalHarness({ judge: () => rule([["B1", "missed"]]) });
    vi.stubEnv("GITHUB_API_URL", standIn.apiUrl);
    vi.stubEnv("GH_TOKEN", await standIn.addUser("evaluator"));
    const { code, report } = await harness.run({ clones: undefined }, undefined, text);
    expect(code).toBe(0);
    expect(report.setups[0].totals.recall).toMatchObject({ count: 0, of: 1 });
  });
});
