import { db } from "@/lib/db/client";
import { modelSettingsSchema, type ModelSettings } from "./model-config-for";
import { DEFAULT_NAME, parseConnection, type SavedConnection } from "./saved-connection";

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
