import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { ModelConfig } from "@/lib/model/config";
import { listModels, type ModelList } from "@/lib/model/list-models";
import { testModel } from "@/lib/agents/test-model";
import { defineCommand } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { modelConfigFor } from "./model-config-for";
import { endpointNameSchema, modelDraftSchema, resolveModelDraft } from "./model-draft";
import { DEFAULT_NAME, writeConnection } from "./saved-connection";

export const saveModelConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: modelDraftSchema,
  async run(caller, draft): Promise<null> {
    const { apiKey, ...settings } = await withModel(await resolveModelDraft(caller.workspaceId, draft));
    await db().$transaction((tx) => writeConnection(tx, caller, "model", settings, apiKey, draft.name));
    return null;
  },
});

/** Adds an endpoint that agents can be assigned to. Unlike saving, it never replaces an existing one. */
export const addModelConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: modelDraftSchema,
  async run(caller, draft): Promise<null> {
    const { workspaceId } = caller;
    const { apiKey, ...settings } = await withModel(await resolveModelDraft(workspaceId, { ...draft, keepKey: false }));
    await db().$transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId);
      const rows = await tx.connection.findMany({ where: { workspaceId, kind: "model" }, select: { name: true } });
      const taken = [DEFAULT_NAME, ...rows.map(({ name }) => name)].find(
        (name) => name.toLowerCase() === draft.name.toLowerCase(),
      );
      if (taken) throw new AppError("conflict", `An endpoint is already named ${taken}. Choose another name.`);
      await writeConnection(tx, caller, "model", settings, apiKey, draft.name);
    });
    return null;
  },
});

/** Tests the draft, or else the connection in force under `name`, with a real tool call. */
export const testModelConnection = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({ draft: modelDraftSchema.optional(), name: endpointNameSchema.optional() }),
  async run({ workspaceId }, { draft, name }): Promise<{ model: string }> {
    return testModel(
      await (draft ? resolveModelDraft(workspaceId, draft).then(withModel) : modelConfigFor(workspaceId, name)),
    );
  },
});

/** A command, so that the draft's key never travels in a URL. */
export const listEndpointModels = defineCommand({
  permission: "admin",
  setup: "connections",
  input: modelDraftSchema,
  async run({ workspaceId }, draft): Promise<ModelList> {
    return listModels(await resolveModelDraft(workspaceId, draft));
  },
});

/** Pins the default, so that reviews do not change model when the endpoint lists a new one. */
async function withModel(config: ModelConfig): Promise<ModelConfig> {
  const model = config.model || (await listModels(config)).defaultModel;
  if (!model) throw new AppError("invalid", "This endpoint lists no models. Enter the name of one.");
  return { ...config, model };
}
