import { listModels, type ModelList } from "@/lib/model/list-models";
import { testModel } from "@/lib/model/test-model";
import { defineCommand } from "@/lib/services/use-case";
import { configOfChoice, modelChoiceSchema } from "./model-choice";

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
