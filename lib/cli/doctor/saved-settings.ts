import { withDatabase } from "@/lib/cli/running-database";
import { db } from "@/lib/db/client";
import type { Connection, Repository } from "@/lib/db/generated/client";

export type WorkspaceConnection = Connection & { workspace: { slug: string } };

export interface SavedSettings {
  connections: WorkspaceConnection[];
  /** One of each workspace, to try a fetch with. */
  repositories: (Repository & { workspace: { usesEnvironment: boolean } })[];
  usesSandbox: boolean;
}

export const NOTHING_SAVED: SavedSettings = { connections: [], repositories: [], usesSandbox: false };

export function readSavedSettings(url: string): Promise<SavedSettings> {
  const workspace = { isSample: false };
  return withDatabase(url, async () => {
    const connections = await db().connection.findMany({
      where: { workspace },
      include: { workspace: { select: { slug: true } } },
      orderBy: [{ workspace: { slug: "asc" } }, { name: "asc" }],
    });
    const repositories = await db().repository.findMany({
      where: { workspace },
      include: { workspace: { select: { usesEnvironment: true } } },
      distinct: "workspaceId",
      orderBy: [{ owner: "asc" }, { name: "asc" }],
    });
    const usesSandbox = (await db().repository.count({ where: { workspace, sandbox: true } })) > 0;
    return { connections, repositories, usesSandbox };
  });
}
