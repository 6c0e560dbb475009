import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { ModelError } from "@/lib/ports/model";
import { createBackoff } from "./backoff";
import type { ModelConfig } from "./config";
import { Failure } from "./failure";
import { variablesOf } from "./from-environment";
import { PROVIDERS } from "./providers";
import { rankModels } from "./rank-models";
import { senderFor } from "./sender";
import { withinDeadline } from "./within-deadline";

export interface ModelList {
  /** Best first. Empty if the endpoint keeps no list. */
  models: string[];
  defaultModel: string | null;
}

const entriesSchema = z.array(z.object({ id: z.string(), supported_parameters: z.array(z.string()).catch(["tools"]) }));
const listSchema = z.union([z.object({ data: entriesSchema }).transform(({ data }) => data), entriesSchema]).catch([]);

/** Throws `ModelError` for a wrong key or a server that is down. */
export async function listModels(config: ModelConfig): Promise<ModelList> {
  const entries = listSchema.parse(await withinDeadline(30, (signal) => fetchList(config, signal)));
  const models = await rankModels(
    entries
      .filter((entry) => entry.supported_parameters.includes("tools"))
      .map(({ id }) => id.replace(/^models\//, "")),
    config.baseUrl,
  );
  return { models, defaultModel: models[0] ?? null };
}

async function fetchList(config: ModelConfig, signal: AbortSignal): Promise<unknown> {
  const { listsModels, speaksMessages } = PROVIDERS[config.provider];
  if (!listsModels) return [];
  const path = speaksMessages ? "/v1/models?limit=1000" : "/models";
  const endpoint = senderFor(config);
  const backOff = createBackoff(config, signal);
  for (;;) {
    try {
      return await endpoint.send(path, undefined, signal);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.status === 404 || error.status === 405 || error.status === 501) return [];
      await backOff(error);
    }
  }
}

/** Fills an empty `model` with the endpoint's default. Makes no request when it is set. */
export async function resolveModel(config: ModelConfig): Promise<ModelConfig> {
  if (config.model) return config;
  const variable = variablesOf(config.provider).model;
  const { defaultModel } = await listModels(config).catch((error: unknown) => {
    if (!(error instanceof ModelError)) throw error;
    throw new ModelError(error.fault, `No model is set (${variable}), and listing them failed. ${error.message}`);
  });
  if (defaultModel) return { ...config, model: defaultModel };
  throw new AppError(
    "not_configured",
    `No model is set, and the endpoint lists none to choose from. Set ${variable}, or name one in Settings.`,
  );
}
