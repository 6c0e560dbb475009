import type { Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Prisma, ReplayCase as CaseRow } from "@/lib/db/generated/client";
import type { RunSettings } from "@/lib/review/run-settings";
import { openSideRun } from "@/lib/services/side-run";

export const REPLAY_WORKFLOW = "replay";

type NewReplay = Pick<
  Prisma.ReplayCreateManyInput,
  "id" | "purpose" | "requestedBy" | "passId" | "parentRunId" | "headSha"
>;

/** Opening the same id again does nothing. Without a parent it is queued, and has a review's budget of its own. */
export async function openReplay(
  tx: Transaction,
  { id: caseId, workspaceId }: CaseRow,
  replay: NewReplay,
  settings: RunSettings,
): Promise<string> {
  const { id, parentRunId } = replay;
  const runId = `replay-${id}`;
  await openSideRun(tx, runId, workspaceId, settings);
  await tx.replay.createMany({ data: { ...replay, caseId, runId }, skipDuplicates: true });
  if (!parentRunId)
    await enqueueWorkflow(tx, { name: REPLAY_WORKFLOW, id: runId, queue: "replays", workspaceId, input: { id } });
  return id;
}
