import { stableId } from "@/lib/agents/stable-id";
import { announce } from "@/lib/db/announce";
import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { writeLive, type PassScope } from "@/lib/db/store/run-scope";
import type { ReplaySession } from "@/lib/ports/replay";
import type { Finding } from "@/lib/review/finding";
import { traceRef } from "@/lib/review/replay/case";
import type { RunSettings } from "@/lib/review/run-settings";
import { sandboxOf } from "@/lib/services/sandboxes";
import { caseOfFinding, toCase } from "./cases";
import { endReplay } from "./end-replay";
import { loadTrace } from "./load-trace";
import { openReplay } from "./open-replay";

export async function sessionOf(id: string): Promise<ReplaySession> {
  const { runId, passId, case: row } = await db().replay.findUniqueOrThrow({ where: { id }, include: { case: true } });
  const { workspaceId } = row;
  const space = passId ? await db().space.findFirst({ where: { passes: { some: { id: passId } } } }) : null;
  return {
    id,
    frozen: toCase(row),
    sandbox: sandboxOf(row.repositoryId ?? ""),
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
      if (await endReplay(db(), id, result)) await announce(db(), workspaceId);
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
  const { runId: parentRunId, attempt, passId } = scope;
  const replay = {
    id: stableId("verify", parentRunId, attempt, finding.id),
    purpose: "verify",
    requestedBy: "a re-review",
    parentRunId,
    passId,
    headSha,
  } as const;
  return sessionOf(
    await writeLive(scope, async (tx) => openReplay(tx, await caseOfFinding(tx, finding), replay, settings)),
  );
}
