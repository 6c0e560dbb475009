import { closeDb, db } from "@/lib/db/client";
import type { Connection } from "@/lib/db/generated/client";

export type WorkspaceConnection = Connection & { workspace: { slug: string } };

export interface SavedSettings {
  connections: WorkspaceConnection[];
  usesSandbox: boolean;
}

export const NOTHING_SAVED: SavedSettings = { connections: [], usesSandbox: false };

export async function readSavedSettings(url: string): Promise<SavedSettings> {
  process.env.DATABASE_URL = url;
  const workspace = { isSample: false };
  try {
    const connections = await db().connection.findMany({
      where: { workspace },
      include: { workspace: { select: { slug: true } } },
      orderBy: [{ workspace: { slug: "asc" } }, { name: "asc" }],
    });
    return { connections, usesSandbox: (await db().repository.count({ where: { workspace, sandbox: true } })) > 0 };
  } finally {
    await closeDb();
  }
}
