import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { needsPrice } from "@/lib/review/cost/budget";
import { priceOf } from "@/lib/review/cost/prices";
import { policySchema } from "@/lib/review/policy";
import { modelsInUse } from "@/lib/services/settings/models-in-use";
import { editedPricesOf } from "@/lib/services/settings/prices";

/** The agents' models that have no price. */
export async function unpricedModels(workspaceId: string): Promise<string[]> {
  const [workspace, models] = await Promise.all([
    db().workspace.findUniqueOrThrow({ where: { id: workspaceId } }),
    modelsInUse(workspaceId),
  ]);
  const prices = await withListPrices(editedPricesOf(workspace), models);
  return models.filter(({ model, byAgent }) => byAgent && !priceOf(prices, model)).map(({ model }) => model);
}

/** Throws when the workspace has a budget in dollars that could not count one of its agents' models. */
export async function requirePrices(workspaceId: string): Promise<void> {
  const { policy } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId }, select: { policy: true } });
  const { costBudget, dailyCostBudget } = policySchema.parse(policy);
  const unpriced = costBudget === null && dailyCostBudget === null ? [] : await unpricedModels(workspaceId);
  if (unpriced.length > 0) throw new AppError("not_configured", needsPrice(unpriced.join(", ")));
}
