import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { requireDailyBudget } from "@/lib/services/spend/daily-budget";
import { requirePrices } from "@/lib/services/spend/require-prices";

/** Throws, before anything is started, when there is no model, nothing left to spend today, or no price for a budget to count. */
export async function requireModel(workspaceId: string): Promise<void> {
  await Promise.all([modelConfigFor(workspaceId), requireDailyBudget(workspaceId), requirePrices(workspaceId)]);
}
