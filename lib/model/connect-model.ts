import { AppError } from "@/lib/app-error";
import { ModelError } from "@/lib/ports/model";
import type { AgentModel } from "@/lib/ports/ports";
import { DEFAULT_CONTEXT_TOKENS, contextTokensOf, type ModelConfig } from "./config";
import { createModel } from "./create-model";
import { resolveModel } from "./list-models";

export const NO_MODEL_NAME = "no model";

/**
 * A model that cannot be set up becomes one that fails every request with the cause. The review then ends as
 * incomplete, with its files listed as unread, as it does for any other model that does not answer.
 */
export async function connectModel(loadConfig: () => Promise<ModelConfig>): Promise<AgentModel> {
  try {
    const config = await resolveModel(await loadConfig());
    return { model: createModel(config), contextTokens: contextTokensOf(config) };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const failure = new ModelError("unknown_model", error.message, { cause: error });
    return {
      model: { name: NO_MODEL_NAME, complete: () => Promise.reject(failure) },
      contextTokens: DEFAULT_CONTEXT_TOKENS,
    };
  }
}
