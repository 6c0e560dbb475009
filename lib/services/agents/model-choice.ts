import { z } from "zod";
import { modelConfigSchema, type ModelConfig } from "@/lib/model/config";
import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { endpointNameSchema } from "@/lib/services/connections/model-draft";

/** What an agent runs on. Null stands for the default endpoint, and for the endpoint's own model and effort. */
export const modelChoiceSchema = z.object({
  endpoint: endpointNameSchema.nullable().default(null),
  model: z
    .string()
    .trim()
    .max(200, "That is too long for a model's name.")
    .transform((name) => name || null)
    .nullable()
    .default(null),
  effort: modelConfigSchema.shape.effort,
});
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

/** Address and key always come from one connection, so that no choice can send a key elsewhere. */
export async function configOfChoice(
  workspaceId: string,
  { endpoint, model, effort }: ModelChoice,
): Promise<ModelConfig> {
  const config = await modelConfigFor(workspaceId, endpoint ?? undefined);
  return { ...config, model: model ?? config.model, effort: effort ?? config.effort };
}
