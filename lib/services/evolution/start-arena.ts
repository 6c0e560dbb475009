import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { parseCases } from "@/lib/eval/cases";
import { formatRepoRef } from "@/lib/github/references";
import { LEVEL_REVIEWERS, LEVELS } from "@/lib/review/levels";
import { recordEvent } from "@/lib/services/events";
import { exportEvaluationSet } from "@/lib/services/insights/export-evaluation-set";
import { requireModel } from "@/lib/services/reviews/require-model";
import { runSettingsFor } from "@/lib/services/reviews/workspace-settings";
import { runUseCase } from "@/lib/services/run-use-case";
import { openSideRun } from "@/lib/services/side-run";
import { defineCommand } from "@/lib/services/use-case";
import { lockClosedCandidate } from "./candidates";

export const ARENA_WORKFLOW = "arena";
const MAX_CASES = 20;

/** On the latest commits that the team has triaged. Only a person's request leads here: no agent has a tool for it. */
export const startArena = defineCommand({
  permission: "admin",
  input: z.object({ runId: z.string() }),
  async run(caller, { runId: candidateId }): Promise<null> {
    const { workspaceId } = caller;
    const {
      patch,
      case: { repositoryId, key },
    } = await db().$transaction((tx) => lockClosedCandidate(tx, caller, candidateId));
    await requireModel(workspaceId);
    // A rule holds in one repository, so only that one's commits can show what it does.
    const own = patch.of === "rule" ? await db().repository.findUnique({ where: { id: repositoryId ?? "" } }) : null;
    const { text, name } = await runUseCase(caller, exportEvaluationSet, {
      repository: own ? formatRepoRef(own) : undefined,
      period: "all",
    });
    const cases = parseCases(text, name).slice(0, MAX_CASES);
    const today = await runSettingsFor(
      workspaceId,
      { title: key, body: "", repositoryId: own?.id ?? "" },
      { scope: "changes" },
    );
    const level = [today.level, ...LEVELS].find(
      (each) => patch.of === "rule" || LEVEL_REVIEWERS[each].includes(patch.agent),
    );
    if (!level)
      throw new AppError(
        "invalid",
        "That reviewer takes part at no review level, so the arena could not tell the two apart.",
      );

    await db().$transaction(async (tx) => {
      const { arena } = await lockClosedCandidate(tx, caller, candidateId);
      if (arena?.status === "running") return;
      const runId = crypto.randomUUID();
      await openSideRun(tx, runId, workspaceId, { ...today, level });
      await tx.arena.deleteMany({ where: { candidateId } });
      await tx.arena.create({ data: { candidateId, runId, cases: { cases } } });
      await enqueueWorkflow(tx, {
        name: ARENA_WORKFLOW,
        id: `arena-${runId}`,
        queue: "replays",
        workspaceId,
        input: { id: runId },
      });
      await recordEvent(tx, caller, "candidate.arena_started", candidateId, { name: key });
    });
    return null;
  },
});

export const cancelArena = defineCommand({
  permission: "admin",
  input: z.object({ runId: z.string() }),
  run: (caller, { runId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const candidate = await lockClosedCandidate(tx, caller, runId);
      const { count } = await tx.arena.updateMany({
        where: { candidateId: runId, status: "running" },
        data: { status: "failed", problem: `Cancelled by ${caller.name}.` },
      });
      if (count > 0) await recordEvent(tx, caller, "candidate.arena_cancelled", runId, { name: candidate.case.key });
      return null;
    }),
});
