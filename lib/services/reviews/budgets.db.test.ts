import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { budgetOutlook } from "@/lib/review/cost/estimate";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { finish } from "@/lib/sample/testing/panel-script";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { retry } from "@/lib/services/testing/runs";

const ADDRESS = { owner: "acme", repo: "shop", number: 1 };

function pullOf(files: number, lines: number) {
  const text = (file: number) => Array.from({ length: lines }, (_, line) => `call(${file}, ${line});\n`).join("");
  const entries = Array.from({ length: files }, (_, file) => [`f${file}.js`, text(file)]);
  return { title: "Many calls", files: Object.fromEntries(entries) };
}

test("Continue reviews only the rest, on the budget that the workspace has by then", async () => {
  const { caller, model, review, work, assessment } = await startReviewHarness({ pull: pullOf(6, 600) });
  const takeFilesShown = () =>
    model.requests
      .splice(0)
      .map(readAgentTurn)
      .flatMap(({ task, prompt }) => (task === "review" ? [...prompt.matchAll(/call\((\d), 0\)/g)] : []))
      .map(([, file]) => Number(file));
  await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, contextTokens: 16_000 });
  await invoke(caller, "updatePolicy", { tokenBudget: 18_000 });

  const { passId, axes } = await review("light");
  expect(axes[0]).toMatchObject({ result: "partial", detail: expect.stringContaining("18,000 tokens ran out") });
  const first = takeFilesShown();
  expect(first.length).toBeLessThan(3);

  await invoke(caller, "updatePolicy", { tokenBudget: 1_000_000 });
  await retry(caller, passId, "reviewers");
  await work(passId);
  expect([...first, ...takeFilesShown()].sort()).toEqual([0, 1, 2, 3, 4, 5]);
  expect((await assessment(passId)).verdict.incomplete).toBe(false);
});

test("a cost is unknown until the model has a price, and a review keeps the prices that it ran with", async () => {
  const usage = { inputTokens: 100_000, cachedTokens: 40_000, outputTokens: 1_000 };
  const { caller, review, work, pullRequestId } = await startReviewHarness({
    base: { "pay.js": "", "AGENTS.md": "Money is in cents." },
    script: () => ({ calls: [finish()], usage }),
  });
  const shown = async () => await invoke(caller, "getReview", ADDRESS);
  await review("light");
  expect(await shown()).toMatchObject({ ruleFiles: ["AGENTS.md"], spend: { cachedTokens: 80_000, cost: null } });

  await invoke(caller, "setPrice", { model: "Scripted", price: { input: 10, cachedInput: 1, output: 100 } });
  const priced = {
    cost: 1.48,
    agents: [
      { agent: "engineer", cost: 0.74 },
      { agent: "lead", cost: 0.74 },
    ],
  };
  expect((await shown())?.spend).toMatchObject(priced);

  await work((await invoke(caller, "startReview", { pullRequestId, level: "light", scope: "everything" })).passId);
  await invoke(caller, "setPrice", { model: "scripted", price: { input: 0, output: 0 } });
  expect((await shown())?.spend.agents[0]).toMatchObject({ agent: "engineer", cost: 0.74 });
});

test("the estimate of a further pass counts only what there is to read again", async () => {
  const { caller, pullRequestId, pull, review } = await startReviewHarness({ pull: pullOf(3, 1) });
  await review();
  await pull.push({ files: { "f0.js": "other();\n" } });
  await refreshPull(pullRequestId);
  const filesAt = async (scope: "changes" | "everything") =>
    (await invoke(caller, "estimateReview", { pullRequestId, scope })).estimate.files;
  expect([await filesAt("changes"), await filesAt("everything")]).toEqual([1, 3]);
});

test("a small pull request starts at once, with no fetch", async () => {
  const { caller, pullRequestId, standIn } = await startReviewHarness({ pull: pullOf(100, 50) });
  expect(await invoke(caller, "startReviewUnlessLarge", { pullRequestId })).toMatchObject({ status: "started" });
  expect(JSON.stringify(standIn.requests())).not.toContain("shop.git");
});

test.each([
  [101, 1],
  [1, 5_001],
])(
  "%i files of %i lines wait for a person, who is shown the estimate; a program's review starts",
  async (files, lines) => {
    const { caller, pullRequestId, model } = await startReviewHarness({ pull: pullOf(files, lines) });
    expect(await invoke(caller, "startReviewUnlessLarge", { pullRequestId })).toEqual({
      status: "large",
      size: { files, lines: files * lines },
    });
    const { level, estimate, budget } = await invoke(caller, "estimateReview", { pullRequestId });
    const light = await invoke(caller, "estimateReview", { pullRequestId, level: "light" });
    expect([level, estimate.files, estimate.cost, light.estimate.reviewers]).toEqual([
      "balanced",
      files,
      null,
      ["engineer"],
    ]);
    const outlookAt = (tokens: number) => budgetOutlook(estimate, { ...budget, tokens });
    expect([estimate.tokens.low - 1, estimate.tokens.low, estimate.tokens.high].map(outlookAt)).toEqual([
      "short",
      "tight",
      "enough",
    ]);
    expect([model.requests.length, await db().space.count({ where: { pullRequestId } })]).toEqual([0, 0]);

    await expect(invoke((await seedWorkspace()).caller, "estimateReview", { pullRequestId })).rejects.toMatchObject({
      code: "not_found",
    });
    expect(await invoke(caller, "startReview", { pullRequestId })).toMatchObject({ status: "started" });
  },
);
