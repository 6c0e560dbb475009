import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { modelFieldsSchema, withProviderRules, type ModelConfig, type ModelSettings } from "@/lib/model/config";
import { modelConfigFromEnvironment } from "@/lib/model/from-environment";
import { defaultBaseUrl } from "@/lib/model/providers";
import { mayUseEnvironment, environmentOf } from "./environment-of";
import { sampleServersOf } from "./sample-servers";
import { DEFAULT_NAME, parseConnection, readConnection, type SavedConnection } from "./saved-connection";

export const modelSettingsSchema = withProviderRules(modelFieldsSchema.omit({ apiKey: true }));
export type { ModelSettings };

/** A saved connection replaces the environment's as a whole, so the environment's key never goes to a saved endpoint. */
export async function modelConfigFor(workspaceId: string, name: string = DEFAULT_NAME): Promise<ModelConfig> {
  const sample = await sampleServersOf(workspaceId);
  if (sample) return sample.model;
  const saved = await readSavedModel(workspaceId, name);
  if (!saved && name !== DEFAULT_NAME) throw noSuchEndpoint(name);
  if (saved) return allowedConfig(workspaceId, { ...saved.settings, apiKey: saved.secret() });
  const config = modelConfigFromEnvironment(await environmentOf(workspaceId));
  if (config) return config;
  throw new AppError(
    "not_configured",
    "No model is connected. Connect one under Settings → Connections, or, for the owner's workspaces, set OPENAI_API_KEY or ANTHROPIC_API_KEY and restart.",
  );
}

/** The server's cloud credentials are limited as its keys are: to the owner's workspaces, and to the cloud's own address. */
export async function allowedConfig(workspaceId: string, config: ModelConfig): Promise<ModelConfig> {
  if (!config.cloudCredentials) return config;
  if (!(await mayUseEnvironment(workspaceId))) {
    throw new AppError(
      "forbidden",
      "Only the owner's workspaces may use this server's cloud credentials. Enter a key.",
    );
  }
  if (config.baseUrl !== defaultBaseUrl(config.provider, config.region)) {
    throw new AppError(
      "invalid",
      "This server's cloud credentials go only to the region's own address. Leave the URL empty, or enter a key.",
    );
  }
  return { ...config, apiKey: null };
}

export function readSavedModel(workspaceId: string, name?: string): Promise<SavedConnection<ModelSettings> | null> {
  return readConnection(workspaceId, "model", modelSettingsSchema, name);
}

export function noSuchEndpoint(name: string): AppError {
  return new AppError("not_found", `There is no endpoint named ${name}. Add it under Settings → Connections.`);
}

export interface FurtherEndpoint {
  name: string;
  saved: SavedConnection<ModelSettings>;
  /** The agents that were given it. */
  usedBy: string[];
}

/** The model connections beside the default one, by name. */
export async function readFurtherEndpoints(workspaceId: string): Promise<FurtherEndpoint[]> {
  const rows = await db().connection.findMany({
    where: { workspaceId, kind: "model", name: { not: DEFAULT_NAME } },
    include: { agents: { select: { name: true }, orderBy: { name: "asc" } } },
    orderBy: { name: "asc" },
  });
  return rows.map((row) => ({
    name: row.name,
    saved: parseConnection(row, modelSettingsSchema),
    usedBy: row.agents.map(({ name }) => name),
  }));
}
