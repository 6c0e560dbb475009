import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { closeAgentRuns } from "@/lib/db/store/transcript-store";
import { blocked } from "@/lib/review/replay/result";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { endReplay } from "./end-replay";
import { findReplay } from "./get-replays";

/** It ends as `blocked` and leaves its finding as it was. The worker notices within a second. */
export const cancelReplay = defineCommand({
  permission: "review",
  input: z.object({ replayId: z.string() }),
  async run(caller, { replayId }): Promise<null> {
    const { runId, parentRunId, case: row } = await findReplay(caller, replayId);
    if (parentRunId) throw new AppError("conflict", "This replay is a step of a review or a pipeline. Cancel that.");
    const message = `Cancelled by ${caller.name}.`;
    await db().$transaction(async (tx) => {
      if (!(await endReplay(tx, replayId, blocked(message)))) return;
      await closeAgentRuns(tx, { runId }, { status: "failed", cause: "cancelled", message });
      await recordEvent(tx, caller, "case.cancelled", row.findingId ?? row.id, { name: row.key });
    });
    return null;
  },
});
