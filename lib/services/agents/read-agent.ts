import { db } from "@/lib/db/client";
import type { AgentName } from "@/lib/review/levels";
import { modelChoiceSchema, type ModelChoice } from "./model-choice";

export interface AgentSettings {
  name: AgentName;
  /** Null for the built-in one. */
  brief: string | null;
  choice: ModelChoice;
}

export async function readAgent(workspaceId: string, name: AgentName): Promise<AgentSettings> {
  const row = await db().agent.findUnique({
    where: { workspaceId_name: { workspaceId, name } },
    include: { connection: { select: { name: true } } },
  });
  return {
    name,
    brief: row?.brief ?? null,
    choice: modelChoiceSchema.parse({ ...row, endpoint: row?.connection?.name }),
  };
}
