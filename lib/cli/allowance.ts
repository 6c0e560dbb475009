import { readFile } from "node:fs/promises";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { modelConfigFromEnvironment } from "@/lib/model/config";
import { connectModel, NO_MODEL_NAME } from "@/lib/model/connect-model";
import type { AgentModel } from "@/lib/ports/ports";
import { LIST_PRICES } from "@/lib/review/cost/list-prices";
import { priceOf, priceTableSchema, type PriceTable } from "@/lib/review/cost/prices";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import { decodeText } from "@/lib/util/decode-text";
import type { SpendOptions } from "./spend-options";

const NO_MODEL =
  "No model is set. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another endpoint, and optionally OPENAI_MODEL.";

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
  const prices = await readPrices(options.prices);
  // A limit that cannot be kept must not be passed over in silence.
  const name = options.maxCost === undefined ? NO_MODEL_NAME : (await model).model.name;
  if (name !== NO_MODEL_NAME && !priceOf(prices, name)) {
    throw new AppError(
      "invalid",
      `--max-cost needs a price for ${name}. Give one with --prices FILE, or use --max-tokens.`,
    );
  }
  const budget = { tokens: options.maxTokens, cost: options.maxCost };
  return {
    limits,
    prices,
    ...runSettingsSchema.pick({ budget: true, language: true }).parse({ budget, language: options.language }),
  };
}

/** The built-in prices, with those of `file` laid over them. */
export async function readPrices(file: string | undefined): Promise<PriceTable> {
  if (file === undefined) return LIST_PRICES;
  try {
    const { date, models } = priceTableSchema.parse(JSON.parse(decodeText(await readFile(file))));
    return { date, models: { ...LIST_PRICES.models, ...models } };
  } catch (error) {
    const cause = error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : messageOf(error);
    throw new AppError("invalid", `The prices in ${file} cannot be read: ${cause}`);
  }
}
