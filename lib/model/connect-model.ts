import { AppError } from "@/lib/app-error";
import { ModelError } from "@/lib/ports/model";
import { NO_MODEL_NAME, type AgentModel } from "@/lib/ports/ports";
import { DEFAULT_CONTEXT_TOKENS, type ModelConfig } from "./config";
import { contextSizeOf } from "./context-size";
import { createModel } from "./create-model";
import { resolveModel } from "./list-models";

/**
 * A model that cannot be set up becomes one that fails every request with the cause. The review then ends as
 * incomplete, with its files listed as unread, as it does for any other model that does not answer.
 */
export async function connectModel(loadConfig: () => Promise<ModelConfig>): Promise<AgentModel> {
  try {
    const config = await resolveModel(await loadConfig());
    return { model: createModel(config), contextTokens: await contextSizeOf(config) };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const failure = new ModelError("unknown_model", error.message, { cause: error });
    return {
      model: { name: NO_MODEL_NAME, complete: () => Promise.reject(failure) },
      contextTokens: DEFAULT_CONTEXT_TOKENS,
    };
  }
}
