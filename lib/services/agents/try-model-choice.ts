import { listModels, type ModelList } from "@/lib/model/list-models";
import { testModel } from "@/lib/model/test-model";
import { refuseInSample } from "@/lib/services/sample-guard";
import { defineCommand } from "@/lib/services/use-case";
import { configOfChoice, modelChoiceSchema } from "./model-choice";

/** Makes a real tool call with the choice as it stands in the form. */
export const testAgentModel = defineCommand({
  permission: "admin",
  input: modelChoiceSchema,
  async run({ workspaceId }, choice): Promise<{ model: string }> {
    await refuseInSample(workspaceId, "models");
    return testModel(await configOfChoice(workspaceId, choice));
  },
});

export const listAgentModels = defineCommand({
  permission: "admin",
  input: modelChoiceSchema,
  async run({ workspaceId }, choice): Promise<ModelList> {
    await refuseInSample(workspaceId, "models");
    return listModels(await configOfChoice(workspaceId, choice));
  },
});
