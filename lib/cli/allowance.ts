import { readFile } from "node:fs/promises";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { modelConfigFromEnvironment } from "@/lib/model/from-environment";
import { connectModel } from "@/lib/model/connect-model";
import { NO_MODEL_NAME, type AgentModel } from "@/lib/ports/ports";
import { needsPrice, type Budget } from "@/lib/review/cost/budget";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { LIST_DATE, priceOf, priceTableSchema, type PriceTable } from "@/lib/review/cost/prices";
import type { Spend } from "@/lib/review/cost/spend";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import { decodeText } from "@/lib/util/decode-text";
import type { SpendOptions } from "./spend-options";

const NO_MODEL = "No model is set. Set OPENAI_API_KEY or ANTHROPIC_API_KEY, or OPENAI_BASE_URL for another endpoint.";

/** @param name in place of the environment's own model, on the same endpoint */
export function modelFromEnvironment(name?: string | null): Promise<AgentModel> {
  const config = modelConfigFromEnvironment(process.env);
  return connectModel(async () => {
    if (!config) throw new AppError("not_configured", NO_MODEL);
    return { ...config, model: name ?? config.model };
  });
}

export type Allowance = Pick<RunSettings, "limits" | "prices" | "budget" | "language">;

export async function allowanceOf(options: SpendOptions, model: Promise<AgentModel>): Promise<Allowance> {
  const limits = limitsFromEnvironment();
  const prices = await withPriceOf(await model, await readPrices(options.prices), options);
  const budget = { tokens: options.maxTokens, cost: options.maxCost };
  return {
    limits,
    prices,
    ...runSettingsSchema.pick({ budget: true, language: true }).parse({ budget, language: options.language }),
  };
}

/** Adds the model's list price at the environment's endpoint. Throws if `--max-cost` could not count the model. */
export async function withPriceOf(
  { model: { name } }: AgentModel,
  table: PriceTable,
  { maxCost }: SpendOptions,
): Promise<PriceTable> {
  if (name === NO_MODEL_NAME) return table;
  const baseUrl = modelConfigFromEnvironment(process.env)?.baseUrl;
  const prices = await withListPrices(table, [{ model: name, baseUrl }]);
  if (maxCost === undefined || priceOf(prices, name)) return prices;
  throw new AppError("invalid", needsPrice(name, "Give one with --prices FILE"));
}

export function budgetLeft(budget: Budget, { inputTokens, cachedTokens, outputTokens, cost }: Spend): Budget {
  return {
    tokens: budget.tokens - (inputTokens - cachedTokens + outputTokens),
    cost: budget.cost && budget.cost - (cost ?? 0),
  };
}

/** The prices that take the place of the listed ones. */
export async function readPrices(file: string | undefined): Promise<PriceTable> {
  if (file === undefined) return { date: LIST_DATE, models: {} };
  try {
    return priceTableSchema.parse(JSON.parse(decodeText(await readFile(file))));
  } catch (error) {
    const cause = error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : messageOf(error);
    throw new AppError("invalid", `The prices in ${file} cannot be read: ${cause}`);
  }
}
