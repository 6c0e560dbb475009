import { announce } from "@/lib/db/announce";
import { saveCheckReport } from "@/lib/db/check-reports";
import { db } from "@/lib/db/client";
import { loadAssessment, refreshVerdict } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { unreviewedFixes } from "@/lib/db/unreviewed-fixes";
import type { Store } from "@/lib/ports/store";
import { passPlanSchema, withEnlisted } from "@/lib/review/plan";
import { placeCarried, updatePast } from "./carried-findings";
import { postgresFindingStore } from "./finding-store";
import { ifCurrent, shownLive, whileCurrent, type PassScope } from "./run-scope";
import { finishIfDone, postgresRunStore, type FailRun } from "./run-store";

export function postgresStore(scope: PassScope, fail: FailRun): Store {
  const { workspaceId, passId, runId } = scope;
  const where = { id: passId };
  return {
    ...postgresRunStore(scope, fail),
    ...postgresFindingStore(scope),

    async openPass(plan, carried) {
      await whileCurrent(scope, async (tx) => {
        await tx.pass.updateMany({ where, data: { plan: storable(plan), level: plan.level } });
        const fixes = carried.length > 0 ? await unreviewedFixes(tx, { spaceId: scope.spaceId }) : [];
        await placeCarried(tx, scope, carried);
        for (const { findingId, check } of fixes) await updatePast(tx, passId, findingId, { check });
        await announce(tx, workspaceId, { passId });
      });
    },

    async plan() {
      return passPlanSchema.parse((await db().pass.findUniqueOrThrow({ where, select: { plan: true } })).plan);
    },

    async enlist(reviewer) {
      await whileCurrent(scope, async (tx) => {
        const { plan } = await tx.pass.findUniqueOrThrow({ where, select: { plan: true } });
        await tx.pass.updateMany({
          where,
          data: { plan: storable(withEnlisted(passPlanSchema.parse(plan), reviewer)) },
        });
      });
    },

    async assessment() {
      const assessment = await loadAssessment(db(), passId);
      if (!assessment) throw new Error("The pass has not been opened.");
      return assessment;
    },

    async saveCheckReport(report) {
      await shownLive(scope, saveCheckReport(db(), passId, report, ifCurrent(scope)));
    },

    async saveWalkthrough(walkthrough) {
      const save = db().$executeRaw`
        UPDATE "Pass" SET walkthrough = ${storable(walkthrough)}
        WHERE id = ${passId} AND ${ifCurrent(scope)}`;
      await shownLive(scope, save);
    },

    async finalize(node) {
      await whileCurrent(scope, async (tx) => {
        const now = new Date();
        await tx.stepRun.updateMany({ where: { runId, node }, data: { status: "finished", finishedAt: now } });
        await tx.pass.updateMany({ where, data: { publishState: "awaiting_approval", finalizedAt: now } });
        await refreshVerdict(tx, passId);
        await finishIfDone(tx, runId);
        await announce(tx, workspaceId, { passId });
      });
    },
  };
}
