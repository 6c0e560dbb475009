import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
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
