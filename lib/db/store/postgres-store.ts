import { announce } from "@/lib/db/announce";
import { storeArtifact } from "@/lib/db/artifacts";
import { saveCheckReport } from "@/lib/db/check-reports";
import { db, type Transaction } from "@/lib/db/client";
import { lockSpace, refreshVerdict } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import type { Store } from "@/lib/ports/store";
import { passPlanSchema } from "@/lib/review/plan";
import { placeCarried } from "./carried-findings";
import { postgresFindingStore } from "./finding-store";
import { isCurrent, writeLive, type RunScope } from "./run-scope";
import { closeAgentRuns, postgresTranscriptStore } from "./transcript-store";

/** Ends a pass early, with whatever of it is still under way. Call it under `lockSpace`. */
export async function stopPass(
  tx: Transaction,
  { passId, runId }: Pick<RunScope, "passId" | "runId">,
  status: "failed" | "cancelled",
  cause: string,
): Promise<void> {
  const message = storable(cause);
  await tx.pass.updateMany({ where: { id: passId }, data: { status, problem: status === "failed" ? message : null } });
  await tx.stepRun.updateMany({
    where: { runId, status: "running" },
    data: { status: "failed", note: message, finishedAt: new Date() },
  });
  await closeAgentRuns(tx, { runId }, { status: "failed", cause: "cancelled", message });
}

export function postgresStore(scope: RunScope): Store {
  const { workspaceId, spaceId, passId, runId } = scope;

  /** An attempt that was cancelled or replaced may still be winding down, and must not move the pass. */
  const whileCurrent = <Result>(write: (tx: Transaction) => Promise<Result>): Promise<Result | "stopped"> =>
    writeLive(scope, async (tx) => {
      await lockSpace(tx, spaceId);
      return (await isCurrent(tx, scope)) ? write(tx) : "stopped";
    });

  return {
    ...postgresFindingStore(scope),
    ...postgresTranscriptStore(scope),

    startStep: (node) =>
      whileCurrent(async (tx) => {
        const where = { id: passId, status: "requested" } as const;
        const began = await tx.pass.updateMany({ where, data: { status: "in_progress" } });
        if (began.count > 0) await announce(tx, workspaceId);
        const step = await tx.stepRun.upsert({
          where: { runId_node: { runId, node } },
          create: { runId, node, status: "running" },
          update: {},
        });
        return step.status === "finished" ? "done" : "started";
      }),

    async endStep(node, { status, note }) {
      await whileCurrent(async (tx) => {
        await tx.stepRun.updateMany({
          where: { runId, node },
          data: { status, note: storable(note), finishedAt: new Date() },
        });
        if (status !== "failed") return;
        await stopPass(tx, scope, "failed", note ?? "A step failed.");
        await announce(tx, workspaceId);
      });
    },

    async openPass(plan, carried) {
      await whileCurrent(async (tx) => {
        await tx.pass.updateMany({ where: { id: passId }, data: { plan: storable(plan), level: plan.level } });
        await placeCarried(tx, passId, carried);
        await announce(tx, workspaceId);
      });
    },

    async plan() {
      return passPlanSchema.parse(
        (await db().pass.findUniqueOrThrow({ where: { id: passId }, select: { plan: true } })).plan,
      );
    },

    async saveCheckReport(report) {
      await whileCurrent((tx) => saveCheckReport(tx, passId, report));
    },

    saveArtifact: (name, bytes) => storeArtifact(db(), scope, name, bytes),

    async saveWalkthrough(walkthrough) {
      await whileCurrent((tx) =>
        tx.pass.updateMany({ where: { id: passId }, data: { walkthrough: storable(walkthrough) } }),
      );
    },

    async finalize() {
      await whileCurrent(async (tx) => {
        const now = new Date();
        await tx.stepRun.updateMany({
          where: { runId, status: "running" },
          data: { status: "finished", finishedAt: now },
        });
        await tx.pass.updateMany({ where: { id: passId }, data: { status: "awaiting_approval", finalizedAt: now } });
        await refreshVerdict(tx, passId);
        await announce(tx, workspaceId);
      });
    },
  };
}
