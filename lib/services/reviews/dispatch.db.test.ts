import { expect, test } from "vitest";
import { stopTheDate } from "@/lib/config/testing/stop-the-date";
import { db } from "@/lib/db/client";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { WRONG_KEY, addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { retry } from "@/lib/services/testing/runs";

const pull = { title: "Two files", files: { "api/pay.js": "charge();\n", "web/page.js": "render();\n" } };

test("an added reviewer sees and files on its scope only, with the brief that it was given, and is cross-checked", async () => {
  const calls = [
    addFinding("Inside", { file_path: "api/pay.js" }),
    addFinding("Outside", { file_path: "web/page.js" }),
    addFinding("Nowhere"),
  ];
  const script = panelScript({
    review: ({ role, turn }) => (role === "security" && turn === 1 ? { calls } : undefined),
    cross_check: answerAll("confirm"),
  });
  const { review, caller, model, work, assessment } = await startReviewHarness({ pull, script });
  const { passId } = await review("light");

  await expect(
    invoke(caller, "dispatchReviewers", { passId, reviewers: [{ role: "qa", scope: ["docs"] }] }),
  ).rejects.toThrow(/matches docs/);
  const reviewers = [{ role: "Security", scope: ["api/**"], promptOverride: "Look at money." }, { role: "poet" }];
  expect(await invoke(caller, "dispatchReviewers", { passId, reviewers })).toEqual({
    dispatched: [{ role: "security", files: 1 }],
    unmatched: ["poet"],
  });
  model.requests.length = 0;
  await work(passId);

  const { prompt } = readAgentTurn(model.requests[0]);
  expect(["charge();", "Look at money.", "render();"].map((text) => prompt.includes(text))).toEqual([
    true,
    true,
    false,
  ]);
  expect((await assessment(passId)).findings).toMatchObject([
    { title: "Inside", status: "consensus-ready" },
    { title: "Unplaced: Nowhere" },
    { title: "Unplaced: Outside" },
  ]);
});

test("an added reviewer never improves coverage, and one that fails leaves a note", async () => {
  const script = panelScript({
    review: ({ prompt }) => (prompt.includes("Say nothing.") ? { calls: [finish()] } : WRONG_KEY),
  });
  const { review, caller, work, assessment } = await startReviewHarness({ pull, script });
  const { passId } = await review("light");
  await invoke(caller, "dispatchReviewers", {
    passId,
    reviewers: [{ role: "engineer", promptOverride: "Say nothing." }, { role: "qa" }],
  });
  await work(passId);
  expect((await assessment(passId)).verdict).toMatchObject({ outcome: "hold", incomplete: true });
  const step = await db().stepRun.findFirstOrThrow({ where: { node: "fan_out", run: { pass: { id: passId } } } });
  expect(step.note).toMatch(/^The added qa reviewer did not finish/);
});

test("an added reviewer that files a finding again does not soften it", async () => {
  const script = panelScript({
    review: ({ prompt }) => ({
      calls: [addFinding("Charges twice", { priority: prompt.includes("Be gentle.") ? "P3" : "P0" }), finish()],
    }),
  });
  const { review, caller, work, assessment } = await startReviewHarness({ pull, script });
  const { passId } = await review("light");
  await invoke(caller, "dispatchReviewers", {
    passId,
    reviewers: [{ role: "engineer", promptOverride: "Be gentle." }],
  });
  await work(passId);
  expect((await assessment(passId)).findings).toMatchObject([{ priority: "P0" }]);
});

test("the daily budget stops a running review and the next one, says so, and renews", async () => {
  stopTheDate();
  const script = panelScript({
    review: () => ({ calls: [{ name: "list_files", arguments: {} }], usage: { inputTokens: 600, outputTokens: 0 } }),
  });
  const { review, caller, workspace, model } = await startReviewHarness({ script });
  await invoke(caller, "updatePolicy", { dailyTokenBudget: 1000 });
  const { verdict, passId } = await review("light");
  expect([model.requests.length, verdict.incomplete, verdict.reasons[0].text]).toEqual([
    2,
    true,
    expect.stringContaining("daily budget of 1,000 tokens"),
  ]);
  await expect(review()).rejects.toThrow(/daily budget/);
  await expect(retry(caller, passId)).rejects.toThrow(/daily budget/);

  await db().agentRun.updateMany({ where: { run: { workspaceId: workspace.id } }, data: { startedAt: new Date(0) } });
  expect(await invoke(caller, "getDailySpend", {})).toEqual({ tokens: 0, cost: 0, stopped: null });
});
