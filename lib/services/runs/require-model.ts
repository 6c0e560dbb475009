import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { requireDailyBudget } from "@/lib/services/spend/daily-budget";

/** Throws, before anything is started, when there is no model or nothing left to spend on it today. */
export async function requireModel(workspaceId: string): Promise<void> {
  await Promise.all([modelConfigFor(workspaceId), requireDailyBudget(workspaceId)]);
}
