import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { ModelError, type Model } from "@/lib/ports/model";
import { formatCost } from "@/lib/review/cost/prices";
import { countedSpend } from "@/lib/review/cost/budget";
import { plural } from "@/lib/review/plural";
import { policySchema } from "@/lib/review/policy";
import { pricesOf } from "@/lib/services/settings/prices";

export interface DailySpend {
  /** As a review's budget counts them: cached tokens aside, and only models with a price. */
  tokens: number;
  cost: number;
  /** Why nothing more may be spent today; null while it may. */
  stopped: string | null;
}

/** Of the conversations that began since midnight UTC. */
export async function dailySpendOf(workspaceId: string): Promise<DailySpend> {
  const [workspace, byModel] = await Promise.all([
    db().workspace.findUniqueOrThrow({ where: { id: workspaceId } }),
    db().agentRun.groupBy({
      by: "model",
      where: { run: { workspaceId }, startedAt: { gte: new Date(new Date().setUTCHours(0, 0, 0, 0)) } },
      _sum: { inputTokens: true, cachedTokens: true, cacheWriteTokens: true, outputTokens: true },
    }),
  ]);
  const uses = byModel.map(({ model, _sum: sum }) => ({
    model,
    usage: {
      inputTokens: sum.inputTokens ?? 0,
      cachedTokens: sum.cachedTokens ?? 0,
      cacheWriteTokens: sum.cacheWriteTokens ?? 0,
      outputTokens: sum.outputTokens ?? 0,
    },
  }));
  const { tokens, cost } = countedSpend(uses, pricesOf(workspace));
  const { dailyTokenBudget, dailyCostBudget } = policySchema.parse(workspace.policy);
  const spent =
    (tokens >= dailyTokenBudget && plural(dailyTokenBudget, "token")) ||
    (dailyCostBudget !== null && cost >= dailyCostBudget && formatCost(dailyCostBudget));
  const stopped = spent
    ? `This workspace has spent its daily budget of ${spent}. It renews at 00:00 UTC, and an admin can raise it under Settings → General.`
    : null;
  return { tokens, cost, stopped };
}

export async function requireDailyBudget(workspaceId: string): Promise<void> {
  const { stopped } = await dailySpendOf(workspaceId);
  if (stopped) throw new AppError("conflict", stopped);
}

/** Asks before every request, so that reviews which run side by side, on any worker, all stop. Those in flight may overshoot. */
export function withinDailyBudget(workspaceId: string, model: Model): Model {
  return {
    name: model.name,
    async complete(request) {
      const { stopped } = await dailySpendOf(workspaceId);
      if (stopped) throw new ModelError("quota", stopped);
      return model.complete(request);
    },
  };
}
