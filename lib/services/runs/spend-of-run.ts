import { db } from "@/lib/db/client";
import type { AgentRun, Run } from "@/lib/db/generated/client";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { pricesForRun } from "@/lib/review/cost/prices";
import { reviewSpend, type ReviewSpend } from "@/lib/review/cost/spend";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { editedPricesOf } from "@/lib/services/settings/prices";

export async function spendOfRun({
  workspaceId,
  settings,
  agentRuns,
}: Run & { agentRuns: AgentRun[] }): Promise<ReviewSpend> {
  const uses = agentRuns.map((run) => ({ agent: run.agent, model: run.model, usage: run }));
  const { prices } = runSettingsSchema.pick({ prices: true }).parse(settings);
  const spend = reviewSpend(uses, prices);
  if (spend.cost !== null) return spend;
  const edited = editedPricesOf(await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } }));
  const today = await withListPrices(edited, uses);
  return reviewSpend(uses, pricesForRun(prices, today, spend.unpriced));
}
