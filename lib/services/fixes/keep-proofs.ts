import type { Transaction } from "@/lib/db/client";
import type { CommandRecord } from "@/lib/ports/replay";
import { findingWith, type Finding } from "@/lib/review/finding";
import type { FixReport, FixRun } from "@/lib/review/fix";
import { traceRef } from "@/lib/review/replay/case";
import type { Proof, ProofTest } from "@/lib/review/replay/proof";
import type { RunSettings } from "@/lib/review/run-settings";
import { caseOfFinding } from "@/lib/services/replay/cases";
import { openReplay, replayOfRun } from "@/lib/services/replay/open-replay";
import { settle } from "@/lib/services/replay/settle";
import { stableId } from "@/lib/util/stable-id";
import type { StoredFix } from "./stored-fix";

const REASON = "Its test fails at the head for the stated reason, and passes with the patch of a fix.";

/**
 * A test that failed before the patch and passes with it becomes its finding's proof, as a replay within the fix's run,
 * so that a later fix check runs that test. Call it under `lockRun`.
 */
export async function keepProofs(
  tx: Transaction,
  fix: StoredFix,
  findings: Finding[],
  report: FixReport,
  settings: RunSettings,
): Promise<void> {
  const { pullRequestId, passId, headSha, run } = fix;
  const starter = { workspaceId: run.workspaceId, actorId: run.actorId, name: run.startedBy };
  for (const { findingId, outcome, test } of report.findings) {
    const finding = findingWith(findings, findingId);
    if (outcome !== "proven" || !test || !finding || finding.proof?.label === "reproduced") continue;
    const id = stableId("prove", fix.id, findingId);
    const replay = { id, purpose: "prove", parentId: run.id, passId, headSha } as const;
    const runId = await openReplay(tx, starter, await caseOfFinding(tx, finding), replay, settings);
    const commands = await tx.commandRun.createManyAndReturn({
      data: recordsOf(report, test).map((record) => ({ runId, pullRequestId, record: { ...record } })),
    });
    const proof: Proof = {
      replayId: id,
      headSha,
      label: "reproduced",
      reason: REASON,
      test,
      runs: [
        { at: "head", outcome: "failed" },
        { at: "own_fix", outcome: "passed" },
      ],
    };
    await settle(tx, await replayOfRun(tx, runId), {
      proof,
      result: { version: 1, status: "next_run", summary: REASON, evidence_refs: commands.map((it) => traceRef(it.id)) },
    });
    await tx.run.update({ where: { id: runId }, data: { status: "finished", finishedAt: new Date() } });
  }
}

function recordsOf({ runs, headSha }: FixReport, { command, path, content }: ProofTest): CommandRecord[] {
  const own = runs.filter((run) => run.command === command);
  const record = (label: string, run: FixRun | undefined): CommandRecord[] => {
    if (!run) return [];
    const { exitCode, output, durationMs } = run;
    return [{ label, commit: headSha, command, files: { [path]: content }, exitCode, output, durationMs, limit: null }];
  };
  return [
    ...record(
      "head",
      own.find(({ exitCode }) => exitCode !== 0),
    ),
    ...record(
      "own_fix",
      own.find(({ exitCode }) => exitCode === 0),
    ),
  ];
}
