import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { finish } from "@/lib/sample/testing/panel-script";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { invoke } from "@/lib/services/registry";
import { withPricesKept } from "@/lib/services/runs/settings";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { retry } from "@/lib/services/testing/runs";
import { requireDailyBudget } from "./daily-budget";

/** A review in which two models each read a million tokens. `priced` cost $2 when it ran, and the other had no price. */
async function reviewed() {
  const { caller, review } = await startReviewHarness();
  const setPrice = (model: string, input: number) => invoke(caller, "setPrice", { model, price: { input, output: 0 } });
  await setPrice("priced", 2);
  const { passId } = await review("balanced");
  const run = { pass: { id: passId } };
  await db().agentRun.updateMany({ where: { run }, data: { inputTokens: 0, cachedTokens: 0, outputTokens: 0 } });
  await db().agentRun.updateMany({ where: { run, agent: "qa" }, data: { inputTokens: 1e6, model: "priced" } });
  await db().agentRun.updateMany({ where: { run, agent: "engineer" }, data: { inputTokens: 1e6 } });
  return { caller, passId, setPrice };
}

test("a price that is added later gives one cost everywhere, and one that is changed rewrites nothing", async () => {
  const { caller, passId, setPrice } = await reviewed();
  const costs = async () => [
    (await invoke(caller, "getReview", { owner: "acme", repo: "shop", number: 1 }))?.spend.cost,
    (await invoke(caller, "getInsights", {})).costs.total.spent,
    JSON.parse((await invoke(caller, "exportReview", { passId, format: "json" })).text).usage.cost_usd,
    (await invoke(caller, "getDailySpend", {})).cost,
  ];
  expect(await costs()).toEqual([null, null, null, 2]);
  await setPrice("priced", 50);
  await setPrice(SCRIPTED_MODEL, 3);
  expect(await costs()).toEqual([5, 5, 5, 5]);
});

test.each([{ dailyTokenBudget: 2e6 }, { dailyCostBudget: 5 }])(
  "what a removed repository spent still counts against %o",
  async (budget) => {
    const { caller, setPrice } = await reviewed();
    const [repository] = await invoke(caller, "listRepositories", {});
    await invoke(caller, "removeRepository", { repositoryId: repository!.id });
    await setPrice(SCRIPTED_MODEL, 3);
    await invoke(caller, "updatePolicy", budget);
    expect(await invoke(caller, "getDailySpend", {})).toMatchObject({ tokens: 2e6, cost: 5 });
    await expect(requireDailyBudget(caller.workspaceId)).rejects.toThrow("daily budget");

    await db().deletedUsage.updateMany({ data: { day: new Date(0) } });
    expect(await invoke(caller, "getDailySpend", {})).toEqual({ tokens: 0, cost: 0, stopped: null });
  },
);

test.each([{ costBudget: 5 }, { dailyCostBudget: 5 }])(
  "under %o a model needs a price, and 0 is one",
  async (budget) => {
    const { caller, model, pullRequestId, work, assessment } = await startReviewHarness();
    const start = () => invoke(caller, "startReview", { pullRequestId, level: "light" });
    const refusal = "needs a price for scripted. An admin can add one under Settings → Prices";
    await invoke(caller, "updatePolicy", budget);
    await expect(start()).rejects.toThrow(refusal);

    await invoke(caller, "setPrice", { model: SCRIPTED_MODEL, price: { input: 0, output: 0 } });
    const { passId } = await start();
    await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, model: "swapped-in" });
    await work(passId);
    expect((await assessment(passId)).axes[0]?.detail).toContain("needs a price for swapped-in");
    expect(model.requests).toEqual([]);

    await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
    await retry(caller, passId, "reviewers");
    await work(passId);
    expect((await assessment(passId)).verdict.incomplete).toBe(false);
  },
);

test("a long request costs the long-context price everywhere", async () => {
  const usages = [
    { inputTokens: 100_000, outputTokens: 0 },
    { inputTokens: 300_000, outputTokens: 1_000 },
  ];
  const { caller, review } = await startReviewHarness({
    script: () => ({ calls: [finish()], usage: { cachedTokens: 0, ...usages.shift()! } }),
  });
  const price = { input: 10, output: 0, longContext: { above: 200_000, input: 20, output: 1_000 } };
  await invoke(caller, "setPrice", { model: SCRIPTED_MODEL, price });
  await review("light");
  expect((await invoke(caller, "getReview", { owner: "acme", repo: "shop", number: 1 }))?.spend.cost).toBe(8);
  expect((await invoke(caller, "getDailySpend", {})).cost).toBe(8);
});

test("an attempt keeps the list price of its model at its host", async () => {
  const { caller, review } = await startReviewHarness();
  await review("light");
  const model = "openai/gpt-oss-120b";
  await invoke(caller, "addModelConnection", {
    name: "Router",
    baseUrl: "https://openrouter.ai/api/v1",
    apiKey: "fake",
    model,
  });
  const { rows } = await invoke(caller, "getPrices", {});
  expect(rows).toEqual([
    { model: SCRIPTED_MODEL, price: null, origin: "list" },
    { model, price: expect.objectContaining({ input: expect.any(Number) }), origin: "list" },
  ]);
  const run = await db().run.findFirstOrThrow({ where: { workspaceId: caller.workspaceId } });
  await withPricesKept(run, runSettingsSchema.parse(run.settings));
  const { settings } = await db().run.findUniqueOrThrow({ where: { id: run.id } });
  expect(settings).toMatchObject({ prices: { models: { [model]: rows[1]!.price } } });
});
