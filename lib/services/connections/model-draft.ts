import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { modelConfigSchema, OPENAI_BASE_URL, type ModelConfig } from "@/lib/model/config";
import { readSavedModel } from "./model-config-for";
import { DEFAULT_NAME } from "./saved-connection";

const bounded = z.string().max(4_000, "That is too long for an endpoint, a key or a model's name.");

const NAME_HINT = "Name the endpoint in up to 40 characters, on one line.";
export const endpointNameSchema = z
  .string()
  .trim()
  .regex(/^.{1,40}$/, NAME_HINT);

/** The model form, as a person filled it in. */
export const modelDraftSchema = modelConfigSchema.extend({
  name: endpointNameSchema.default(DEFAULT_NAME),
  baseUrl: bounded.pipe(modelConfigSchema.shape.baseUrl),
  model: bounded.trim().default(""),
  /** Uses the saved key when none is typed. */
  keepKey: z.boolean().default(false),
});
export type ModelDraft = z.infer<typeof modelDraftSchema>;

export async function resolveModelDraft(
  workspaceId: string,
  { name, keepKey, ...config }: ModelDraft,
): Promise<ModelConfig> {
  if (config.apiKey) return config;
  const saved = keepKey ? await readSavedModel(workspaceId, name) : null;
  if (!saved?.hasSecret) {
    if (config.baseUrl === OPENAI_BASE_URL) throw new AppError("invalid", "Enter the API key. OpenAI requires one.");
    return config;
  }
  if (saved.settings.baseUrl !== config.baseUrl) {
    throw new AppError("invalid", "The endpoint changed, so enter its API key. The saved one never goes elsewhere.");
  }
  return { ...config, apiKey: saved.secret() };
}
