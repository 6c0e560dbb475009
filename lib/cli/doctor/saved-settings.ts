import { withDatabase } from "@/lib/cli/running-database";
import { db } from "@/lib/db/client";
import type { Connection } from "@/lib/db/generated/client";

export type WorkspaceConnection = Connection & { workspace: { slug: string } };

export interface SavedSettings {
  connections: WorkspaceConnection[];
  usesSandbox: boolean;
}

export const NOTHING_SAVED: SavedSettings = { connections: [], usesSandbox: false };

export function readSavedSettings(url: string): Promise<SavedSettings> {
  const workspace = { isSample: false };
  return withDatabase(url, async () => {
    const connections = await db().connection.findMany({
      where: { workspace },
      include: { workspace: { select: { slug: true } } },
      orderBy: [{ workspace: { slug: "asc" } }, { name: "asc" }],
    });
    return { connections, usesSandbox: (await db().repository.count({ where: { workspace, sandbox: true } })) > 0 };
  });
}
