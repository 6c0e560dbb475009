import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { closeAgentRuns } from "@/lib/db/store/transcript-store";

/** Ends the agents of work that has failed, and tells the open pages. */
export async function closeSideRuns(failed: { runId: string }[], problem: string): Promise<void> {
  for (const { runId } of failed) {
    const { workspaceId } = await db().run.findUniqueOrThrow({ where: { id: runId }, select: { workspaceId: true } });
    await closeAgentRuns(db(), { runId }, { status: "failed", cause: "cancelled", message: problem });
    await announce(db(), workspaceId);
  }
}
