import type { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { modelConfigFromEnvironment, modelConfigSchema, type ModelConfig } from "@/lib/model/config";
import { environmentOf } from "./environment-of";
import { sampleServersOf } from "./sample-servers";
import { DEFAULT_NAME, parseConnection, readConnection, type SavedConnection } from "./saved-connection";

export const modelSettingsSchema = modelConfigSchema.omit({ apiKey: true });
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** A saved connection replaces the environment's as a whole, so the environment's key never goes to a saved endpoint. */
export async function modelConfigFor(workspaceId: string, name: string = DEFAULT_NAME): Promise<ModelConfig> {
  const sample = await sampleServersOf(workspaceId);
  if (sample) return sample.model;
  const saved = await readSavedModel(workspaceId, name);
  if (!saved && name !== DEFAULT_NAME) throw noSuchEndpoint(name);
  const config = saved
    ? { ...saved.settings, apiKey: saved.secret() }
    : modelConfigFromEnvironment(await environmentOf(workspaceId));
  if (config) return config;
  throw new AppError(
    "not_configured",
    "No model is connected. Connect one under Settings → Connections, or, for the owner's workspaces, set OPENAI_API_KEY and restart.",
  );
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
