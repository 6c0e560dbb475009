import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { parseCases } from "@/lib/eval/cases";
import { formatRepoRef } from "@/lib/github/references";
import { LEVEL_REVIEWERS, LEVELS } from "@/lib/review/levels";
import { isStopped, isUnderWay } from "@/lib/review/run-status";
import { exportEvaluationSet } from "@/lib/services/insights/export-evaluation-set";
import type { RunKind } from "@/lib/services/runs/kind";
import { requireModel } from "@/lib/services/runs/require-model";
import { runSettingsFor } from "@/lib/services/runs/settings";
import { runUseCase } from "@/lib/services/run-use-case";
import { startRun } from "@/lib/services/runs/start";
import { defineCommand } from "@/lib/services/use-case";
import { lockClosedCandidate } from "./candidates";

const MAX_CASES = 20;

export const arenaKind: RunKind = {
  name: "arena",
  queue: "replays",
  permission: "admin",

  async event(tx, { id: runId }, act) {
    const { candidate } = await arenaOfRun(tx, runId);
    return { type: `candidate.arena_${act}`, subjectId: candidate.runId, data: { name: candidate.case.key } };
  },

  /** On the same commits. The reviews that had finished are kept. */
  async beforeRetry(tx, { id: runId, status }) {
    await arenaOfRun(tx, runId);
    if (!isStopped(status)) throw new AppError("conflict", "This arena has finished.");
    await tx.arena.update({ where: { runId }, data: { report: Prisma.DbNull } });
  },
};

const include = { candidate: { include: { case: true } } } as const;

export async function arenaOfRun(
  tx: Transaction,
  runId: string,
): Promise<Prisma.ArenaGetPayload<{ include: typeof include }>> {
  const arena = await tx.arena.findUnique({ where: { runId }, include });
  if (!arena) throw new AppError("conflict", "A newer arena has replaced this one.");
  return arena;
}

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
      if (arena && isUnderWay(arena.run.status)) return;
      await startRun(tx, arenaKind, caller, { settings: { ...today, level } }, async (runId) => {
        await tx.arena.deleteMany({ where: { candidateId } });
        await tx.arena.create({ data: { candidateId, runId, cases: { cases } } });
        return { type: "candidate.arena_started", subjectId: candidateId, data: { name: key } };
      });
    });
    return null;
  },
});
