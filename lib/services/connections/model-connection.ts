import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { ModelConfig } from "@/lib/model/config";
import { listModels, type ModelList } from "@/lib/model/list-models";
import { testModel } from "@/lib/model/test-model";
import { refuseInSample } from "@/lib/services/sample-guard";
import { defineCommand } from "@/lib/services/use-case";
import { modelConfigFor } from "./model-config-for";
import { modelDraftSchema, resolveModelDraft } from "./model-draft";
import { writeConnection } from "./saved-connection";

export const saveModelConnection = defineCommand({
  permission: "admin",
  input: modelDraftSchema,
  async run(caller, draft): Promise<null> {
    await refuseInSample(caller.workspaceId, "connections");
    const { apiKey, ...settings } = await withModel(await resolveModelDraft(caller.workspaceId, draft));
    await db().$transaction((tx) => writeConnection(tx, caller, "model", settings, apiKey));
    return null;
  },
});

/** Tests the draft, or else the connection in force, with a real tool call. */
export const testModelConnection = defineCommand({
  permission: "admin",
  input: z.object({ draft: modelDraftSchema.optional() }),
  async run({ workspaceId }, { draft }): Promise<{ model: string }> {
    await refuseInSample(workspaceId, "connections");
    return testModel(
      await (draft ? resolveModelDraft(workspaceId, draft).then(withModel) : modelConfigFor(workspaceId)),
    );
  },
});

/** A command, so that the draft's key never travels in a URL. */
export const listEndpointModels = defineCommand({
  permission: "admin",
  input: modelDraftSchema,
  async run({ workspaceId }, draft): Promise<ModelList> {
    await refuseInSample(workspaceId, "connections");
    return listModels(await resolveModelDraft(workspaceId, draft));
  },
});

/** Pins the default, so that reviews do not change model when the endpoint lists a new one. */
async function withModel(config: ModelConfig): Promise<ModelConfig> {
  const model = config.model || (await listModels(config)).defaultModel;
  if (!model) throw new AppError("invalid", "This endpoint lists no models. Enter the name of one.");
  return { ...config, model };
}
