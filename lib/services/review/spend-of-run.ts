import { db } from "@/lib/db/client";
import type { AgentRun, Run } from "@/lib/db/generated/client";
import { reviewSpend, type ReviewSpend } from "@/lib/review/cost/spend";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { pricesOf } from "@/lib/services/settings/prices";

/** At the prices that the run had. If those lacked a model, at today's, so that adding its price shows the cost. */
export async function spendOfRun({
  workspaceId,
  settings,
  agentRuns,
}: Run & { agentRuns: AgentRun[] }): Promise<ReviewSpend> {
  const uses = agentRuns.map((run) => ({ agent: run.agent, model: run.model, usage: run }));
  const spend = reviewSpend(uses, runSettingsSchema.pick({ prices: true }).parse(settings).prices);
  if (spend.cost !== null) return spend;
  return reviewSpend(uses, pricesOf(await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } })));
}
