import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { modelFieldsSchema, withProviderRules, type ModelConfig } from "@/lib/model/config";
import { defaultBaseUrl, KEY_DESTINATION, PROVIDERS } from "@/lib/model/providers";
import { allowedConfig, readSavedModel } from "./model-config-for";
import { DEFAULT_NAME } from "./saved-connection";

const bounded = z.string().max(4_000, "That is too long for an endpoint, a key or a model's name.");

const NAME_HINT = "Name the endpoint in up to 40 characters, on one line.";
export const endpointNameSchema = z
  .string()
  .trim()
  .regex(/^.{1,40}$/, NAME_HINT);

/** The model form, as a person filled it in. */
export const modelDraftSchema = withProviderRules(
  modelFieldsSchema.extend({
    name: endpointNameSchema.default(DEFAULT_NAME),
    baseUrl: bounded.default("").pipe(modelFieldsSchema.shape.baseUrl.unwrap()),
    model: bounded.trim().default(""),
    /** Uses the saved key when none is typed. */
    keepKey: z.boolean().default(false),
  }),
);
export type ModelDraft = z.infer<typeof modelDraftSchema>;

export async function resolveModelDraft(
  workspaceId: string,
  { name, keepKey, ...config }: ModelDraft,
): Promise<ModelConfig> {
  if (config.apiKey || config.cloudCredentials) return allowedConfig(workspaceId, config);
  const saved = keepKey ? await readSavedModel(workspaceId, name) : null;
  if (!saved?.hasSecret) {
    const { label, keyLabel, needsKey, fields } = PROVIDERS[config.provider];
    // A gateway at another address may add the key itself.
    const isOwnAddress = config.baseUrl === defaultBaseUrl(config.provider, config.region);
    if (!needsKey || !(isOwnAddress || fields.includes("cloudCredentials"))) return config;
    throw new AppError("invalid", `Enter the ${keyLabel}. ${label} requires one.`);
  }
  if (KEY_DESTINATION.some((field) => saved.settings[field] !== config[field])) {
    throw new AppError("invalid", "The endpoint changed, so enter its API key. The saved one never goes elsewhere.");
  }
  return { ...config, apiKey: saved.secret() };
}
