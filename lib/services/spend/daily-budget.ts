import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { usageToday, workspaceToday, type WorkspaceToday } from "@/lib/db/priced-usage";
import { ModelError, type Model } from "@/lib/ports/model";
import { NO_MODEL_NAME } from "@/lib/ports/ports";
import { withListPrices, type HostedModel } from "@/lib/review/cost/list-prices";
import { withMissingPrices, type PricedUsage } from "@/lib/review/cost/priced-usage";
import { formatCost, priceOf, type PriceTable } from "@/lib/review/cost/prices";
import { countedSpend, needsPrice } from "@/lib/review/cost/budget";
import { policySchema } from "@/lib/review/policy";
import { modelsInUse } from "@/lib/services/settings/models-in-use";
import { editedPricesOf } from "@/lib/services/settings/prices";
import { defineQuery } from "@/lib/services/use-case";
import { plural } from "@/lib/util/format";

export interface DailySpend {
  /** Counted as for a review's budget: without cached tokens, and only for models with a price. */
  tokens: number;
  cost: number;
  /** Why nothing more may be spent today; null while it may. */
  stopped: string | null;
}

/** Of the conversations that began since midnight UTC, deleted ones too. */
export async function dailySpendOf(workspaceId: string): Promise<DailySpend> {
  return spendOf(await workspaceToday(db(), workspaceId), await usageToday(db(), workspaceId));
}

async function spendOf(workspace: WorkspaceToday, stored: PricedUsage[]): Promise<DailySpend> {
  const uses = [...stored, ...workspace.deleted];
  const parts = (await withMissingPrices(uses, editedPricesOf(workspace))).map((use) =>
    countedSpend([use], use.prices),
  );
  const tokens = parts.reduce((sum, part) => sum + part.tokens, 0);
  const cost = parts.reduce((sum, part) => sum + part.cost, 0);
  const { dailyTokenBudget, dailyCostBudget } = policySchema.parse(workspace.policy);
  const spent =
    (tokens >= dailyTokenBudget && plural(dailyTokenBudget, "token")) ||
    (dailyCostBudget !== null && cost >= dailyCostBudget && formatCost(dailyCostBudget));
  const stopped = spent
    ? `This workspace has spent its daily budget of ${spent}. It renews at 00:00 UTC, and an admin can raise it under Settings → General.`
    : null;
  return { tokens, cost, stopped };
}

/** Asked before every request. Each run's prices are slow to read, and only a budget in dollars needs them. */
async function whyStopped(workspaceId: string, model: string = NO_MODEL_NAME): Promise<string | null> {
  const workspace = await workspaceToday(db(), workspaceId);
  const prices = editedPricesOf(workspace);
  if (policySchema.parse(workspace.policy).dailyCostBudget === null) {
    return (await spendOf(workspace, [{ agent: "", model: "", usage: workspace.total, prices }])).stopped;
  }
  if (model !== NO_MODEL_NAME && !(await hasPrice(workspaceId, prices, model))) return needsPrice(model);
  return (await spendOf(workspace, await usageToday(db(), workspaceId))).stopped;
}

async function hasPrice(workspaceId: string, edited: PriceTable, model: string): Promise<boolean> {
  const among = async (models: HostedModel[]): Promise<boolean> =>
    priceOf(await withListPrices(edited, models), model) !== null;
  return (await among([{ model }])) || among(await modelsInUse(workspaceId));
}

export async function requireDailyBudget(workspaceId: string): Promise<void> {
  const stopped = await whyStopped(workspaceId);
  if (stopped) throw new AppError("conflict", stopped);
}

/** Asks before every request, so that reviews which run side by side, on any worker, all stop. Those in flight may overshoot. */
export function withinDailyBudget(workspaceId: string, model: Model): Model {
  return {
    name: model.name,
    async complete(request) {
      const stopped = await whyStopped(workspaceId, model.name);
      if (stopped) throw new ModelError("quota", stopped);
      return model.complete(request);
    },
  };
}

export const getDailySpend = defineQuery({
  permission: "read",
  input: z.object({}),
  run: ({ workspaceId }) => dailySpendOf(workspaceId),
});
