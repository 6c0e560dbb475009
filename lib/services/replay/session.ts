import { AppError } from "@/lib/app-error";
import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { whileCurrent, type PassScope, type RunScope } from "@/lib/db/store/run-scope";
import type { ReplaySession } from "@/lib/ports/replay";
import type { Finding } from "@/lib/review/finding";
import { traceRef } from "@/lib/review/replay/case";
import type { RunSettings } from "@/lib/review/run-settings";
import { finishRun } from "@/lib/services/runs/end";
import { sandboxOf } from "@/lib/services/sandboxes";
import { stableId } from "@/lib/util/stable-id";
import { caseOfFinding, toCase } from "./cases";
import { storeResult } from "./end-replay";
import { loadTrace } from "./load-trace";
import { openReplay, replayOfRun } from "./open-replay";

export async function sessionOf(scope: RunScope): Promise<ReplaySession> {
  const { workspaceId, runId } = scope;
  const { id, passId, case: row } = await replayOfRun(db(), runId);
  const space = passId ? await db().space.findFirst({ where: { passes: { some: { id: passId } } } }) : null;
  return {
    id,
    frozen: toCase(row),
    sandbox: sandboxOf(row.repositoryId ?? "", scope),
    trace: (ref) => loadTrace(workspaceId, ref),
    saveArtifact: (name, bytes) => storeArtifact(db(), { workspaceId, runId }, name, bytes),
    loadArtifact: (name) => loadArtifact(workspaceId, runId, name),
    async recordCommand(record) {
      const data = { runId, pullRequestId: space?.pullRequestId, record: storable({ ...record }) };
      // So that a step which runs again after a crash lists each run once.
      const id = stableId(runId, record.label, record.commit, record.command, JSON.stringify(record.files));
      await db().commandRun.upsert({ where: { id }, create: { id, ...data }, update: data });
      return traceRef(id);
    },
    async end(result) {
      await finishRun(scope, (tx) => storeResult(tx, id, result));
    },
  };
}

/** For the check that a re-review makes by itself. Its conversation is part of that review, and of its budget. */
export async function openFixReplay(
  scope: PassScope,
  finding: Finding,
  headSha: string,
  settings: RunSettings,
): Promise<ReplaySession> {
  const { workspaceId, runId: parentId, attempt, passId } = scope;
  const id = stableId("verify", parentId, attempt, finding.id);
  const starter = { workspaceId, actorId: null, name: "a re-review" };
  const replay = { id, purpose: "verify", parentId, passId, headSha } as const;
  // Opened after its review has stopped, it would never be ended.
  const opened = await whileCurrent(scope, async (tx) => ({
    runId: await openReplay(tx, starter, await caseOfFinding(tx, finding), replay, settings),
  }));
  if (opened === "stopped") throw new AppError("conflict", "The review was stopped.");
  return sessionOf({ workspaceId, runId: opened.runId, attempt: 1 });
}
