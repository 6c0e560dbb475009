import { z } from "zod";
import { AGENT_BRIEFS } from "@/lib/agents/briefs";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma, RunStatus } from "@/lib/db/generated/client";
import { arenaReportSchema, type ArenaReport } from "@/lib/eval/arena-report";
import { patchSchema, type Patch } from "@/lib/review/replay/patch";
import { replayResultSchema } from "@/lib/review/replay/result";
import { recordEvent } from "@/lib/services/events";
import { noSuchRun } from "@/lib/services/runs/control";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";

const include = {
  case: true,
  arena: { omit: { cases: true }, include: { run: { select: { status: true, problem: true } } } },
  run: { select: { replay: true } },
} satisfies Prisma.CandidateInclude;
type Row = Prisma.CandidateGetPayload<{ include: typeof include }>;

async function findCandidate(tx: Transaction, { workspaceId }: Caller, runId: string): Promise<Row | null> {
  if ((await tx.run.count({ where: { id: runId, workspaceId, kind: "pipeline" } })) === 0) throw noSuchRun();
  return tx.candidate.findUnique({ where: { runId }, include });
}

/** One whose case was closed. It holds the workspace's lock, which an edit of a brief takes too. */
export async function lockClosedCandidate(
  tx: Transaction,
  caller: Caller,
  runId: string,
): Promise<Omit<Row, "patch"> & { patch: Patch }> {
  await lockWorkspace(tx, caller.workspaceId);
  const row = await findCandidate(tx, caller, runId);
  const result = replayResultSchema.nullish().parse(row?.run.replay?.result);
  if (!row?.patch || result?.status !== "closed")
    throw new AppError("conflict", "This run has no patch that closed its case.");
  return { ...row, patch: patchSchema.parse(row.patch) };
}

export interface CandidateView {
  caseId: string;
  expectedOutcome: string;
  patch: Patch | null;
  replayId: string | null;
  closed: boolean;
  adoptedBy: string | null;
  arena: { runId: string; status: RunStatus; problem: string | null; report: ArenaReport | null } | null;
}

/** Null until the run has a case. */
export const getCandidate = defineQuery({
  permission: "read",
  input: z.object({ runId: z.string() }),
  async run(caller, { runId }): Promise<CandidateView | null> {
    const row = await findCandidate(db(), caller, runId);
    if (!row) return null;
    const {
      caseId,
      adoptedBy,
      arena,
      run: { replay },
    } = row;
    return {
      caseId,
      adoptedBy,
      expectedOutcome: row.case.expectedOutcome,
      patch: patchSchema.nullable().parse(row.patch),
      replayId: replay?.id ?? null,
      closed: replayResultSchema.nullish().parse(replay?.result)?.status === "closed",
      arena: arena && {
        runId: arena.runId,
        ...arena.run,
        report: arenaReportSchema.nullable().parse(arena.report),
      },
    };
  },
});

async function replaceBrief(
  tx: Transaction,
  workspaceId: string,
  name: keyof typeof AGENT_BRIEFS,
  from: string,
  to: string,
): Promise<void> {
  const where = { workspaceId_name: { workspaceId, name } };
  const builtIn = AGENT_BRIEFS[name].trim();
  if (((await tx.agent.findUnique({ where }))?.brief ?? builtIn) !== from) {
    throw new AppError(
      "conflict",
      `The brief of ${name} has been changed since, and this would undo that. Edit it in Settings → Agents.`,
    );
  }
  const brief = to === builtIn ? null : to;
  await tx.agent.upsert({ where, create: { workspaceId, name, brief }, update: { brief } });
}

export const adoptCandidate = defineCommand({
  permission: "admin",
  input: z.object({ runId: z.string() }),
  run: (caller, { runId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const {
        patch,
        adoptedBy,
        arena,
        case: { repositoryId, key },
      } = await lockClosedCandidate(tx, caller, runId);
      if (adoptedBy) return null;
      if (arena?.run.status !== "finished")
        throw new AppError("conflict", "This patch changes a prompt. Run the arena before you adopt it.");
      if (patch.of === "brief") await replaceBrief(tx, caller.workspaceId, patch.agent, patch.before, patch.after);
      const rule =
        patch.of === "rule" && repositoryId
          ? await tx.learnedRule.create({
              data: { repositoryId, paths: patch.paths, text: patch.after, createdById: caller.actorId },
            })
          : null;
      await tx.candidate.update({ where: { runId }, data: { adoptedBy: caller.name, ruleId: rule?.id } });
      await recordEvent(tx, caller, "candidate.adopted", runId, { name: key });
      return null;
    }),
});

export const rollBackCandidate = defineCommand({
  permission: "admin",
  input: z.object({ runId: z.string() }),
  run: (caller, { runId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const {
        patch,
        adoptedBy,
        ruleId,
        case: { key },
      } = await lockClosedCandidate(tx, caller, runId);
      if (!adoptedBy) return null;
      if (patch.of === "brief") await replaceBrief(tx, caller.workspaceId, patch.agent, patch.after, patch.before);
      if (ruleId) await tx.learnedRule.deleteMany({ where: { id: ruleId } });
      await tx.candidate.update({ where: { runId }, data: { adoptedBy: null, ruleId: null } });
      await recordEvent(tx, caller, "candidate.rolled_back", runId, { name: key });
      return null;
    }),
});
