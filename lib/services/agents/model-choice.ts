import { z } from "zod";
import { modelFieldsSchema, type ModelConfig } from "@/lib/model/config";
import { listModels, type ModelList } from "@/lib/model/list-models";
import { testModel } from "@/lib/agents/test-model";
import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { endpointNameSchema } from "@/lib/services/connections/model-draft";
import { defineCommand } from "@/lib/services/use-case";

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
  effort: modelFieldsSchema.shape.effort,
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

/** Makes a real tool call with the choice as it stands in the form. */
export const testAgentModel = defineCommand({
  permission: "admin",
  setup: "models",
  input: modelChoiceSchema,
  async run({ workspaceId }, choice): Promise<{ model: string }> {
    return testModel(await configOfChoice(workspaceId, choice));
  },
});

export const listAgentModels = defineCommand({
  permission: "admin",
  setup: "models",
  input: modelChoiceSchema,
  async run({ workspaceId }, choice): Promise<ModelList> {
    return listModels(await configOfChoice(workspaceId, choice));
  },
});
