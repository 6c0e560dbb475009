import { announce } from "@/lib/db/announce";
import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { db, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import type { RunStore } from "@/lib/ports/store";
import { blocked } from "@/lib/review/replay/result";
import { NOT_ENDED, whileCurrent, type RunScope } from "./run-scope";
import { closeAgentRuns, postgresTranscriptStore } from "./transcript-store";

/** Ends a run early, with its pass if that has no verdict yet, and whatever is still under way. Call it under `lockRun`. */
export async function stopRun(
  tx: Transaction,
  runId: string,
  status: "failed" | "cancelled",
  cause: string,
): Promise<void> {
  const message = storable(cause);
  await tx.pipelineRun.updateMany({
    where: { runId, status: { in: NOT_ENDED } },
    data: { status, problem: message, finishedAt: new Date() },
  });
  await tx.pass.updateMany({
    where: { runId, status: { in: ["requested", "in_progress"] } },
    data: { status, problem: status === "failed" ? message : null },
  });
  await tx.stepRun.updateMany({
    where: { runId, status: "running" },
    data: { status: "failed", note: message, finishedAt: new Date() },
  });
  await tx.replay.updateMany({
    where: { parentRunId: runId, endedAt: null },
    data: { result: blocked(message), endedAt: new Date() },
  });
  await closeAgentRuns(tx, { runId }, { status: "failed", cause: "cancelled", message });
}

/** In the transaction of its last step, so that nobody sees every step done and the run still going. */
export async function finishIfDone(tx: Transaction, runId: string): Promise<boolean> {
  const finished = await tx.$executeRaw`
    UPDATE "PipelineRun" p SET status = 'finished', "finishedAt" = ${new Date()} FROM "Run" r
    WHERE p."runId" = ${runId} AND r.id = p."runId" AND jsonb_array_length(r.graph -> 'nodes')
      <= (SELECT count(*) FROM "StepRun" WHERE "runId" = ${runId} AND status = 'finished')`;
  return finished > 0;
}

/** Whether the run or its pass was still queued. */
async function leaveQueue(tx: Transaction, runId: string): Promise<boolean> {
  const moved = await tx.$executeRaw`
    WITH run AS (UPDATE "PipelineRun" SET status = 'running' WHERE "runId" = ${runId} AND status = 'queued' RETURNING 1),
      pass AS (UPDATE "Pass" SET status = 'in_progress' WHERE "runId" = ${runId} AND status = 'requested' RETURNING 1)
    SELECT FROM run UNION ALL SELECT FROM pass`;
  return moved > 0;
}

export function postgresRunStore(scope: RunScope): RunStore {
  const { workspaceId, runId } = scope;
  return {
    ...postgresTranscriptStore(scope),

    startStep: (node) =>
      whileCurrent(scope, async (tx) => {
        const step = await tx.stepRun.upsert({
          where: { runId_node: { runId, node } },
          create: { runId, node, status: "running" },
          // With nothing to update, Prisma takes three statements in place of one.
          update: { node },
        });
        if (step.status === "finished") return "done";
        if (await leaveQueue(tx, runId)) await announce(tx, workspaceId);
        return "started";
      }),

    async endStep(node, { status, ...said }) {
      await whileCurrent(scope, async (tx) => {
        const ended = {
          status: status === "failed" ? status : ("finished" as const),
          skipped: status === "skipped",
          finishedAt: new Date(),
        };
        await tx.stepRun.updateMany({ where: { runId, node }, data: { ...storable(said), ...ended } });
        if (status === "failed") await stopRun(tx, runId, "failed", said.note ?? "A step failed.");
        if (status === "failed" || (await finishIfDone(tx, runId))) await announce(tx, workspaceId);
      });
    },

    async stepEnds() {
      const steps = await db().stepRun.findMany({ where: { runId, status: "finished", skipped: false } });
      return Object.fromEntries(
        steps.map(({ node, note, output, text }) => [node, { status: "finished" as const, note, output, text }]),
      );
    },

    saveArtifact: (name, bytes) => storeArtifact(db(), scope, name, bytes),
    loadArtifact: (name) => loadArtifact(workspaceId, runId, name),
  };
}
