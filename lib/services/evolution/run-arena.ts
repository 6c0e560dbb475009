import type { z } from "zod";
import { keepsake } from "@/lib/agents/keepsake";
import { stableId } from "@/lib/agents/stable-id";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { postgresRunStore } from "@/lib/db/store/run-store";
import { arenaReportOf } from "@/lib/eval/arena-report";
import { casesFileSchema } from "@/lib/eval/cases";
import { caseReviewSchema, judgementSchema } from "@/lib/eval/records";
import type { Slot } from "@/lib/eval/result-folder";
import { runCases } from "@/lib/eval/run-cases";
import { summarize } from "@/lib/eval/summary";
import { LEAD } from "@/lib/review/levels";
import { patchSchema, withPatch } from "@/lib/review/replay/patch";
import { runSettingsSchema } from "@/lib/review/run-settings";
import type { Usage } from "@/lib/review/usage";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfRange } from "@/lib/services/checkouts";
import { problemOf } from "@/lib/services/problem-of";

const JUDGE = "judge";

export async function isArenaCurrent(runId: string): Promise<boolean> {
  return (await db().arena.count({ where: { runId, status: "running" } })) > 0;
}

/** The evaluation of `control-center eval`, with the workspace's models. After a crash, finished reviews are kept. */
export async function runArena(runId: string, signal: AbortSignal): Promise<void> {
  const where = { runId, status: "running" } as const;
  const arena = await db().arena.findFirst({ where, include: { run: true, candidate: true } });
  if (!arena) return;
  const { workspaceId } = arena.run;
  const today = runSettingsSchema.parse(arena.run.settings);
  const modelFor = agentModels(workspaceId);
  const store = postgresRunStore({ workspaceId, runId, attempt: 1 });

  /** Its reviews run in memory, so their tokens are booked here, for the daily budget and the insights. */
  function slot<Value extends { usage: Usage }>(agent: string, key: string[], schema: z.ZodType<Value>): Slot<Value> {
    const id = stableId(runId, agent, ...key);
    const kept = keepsake(store, `state/${id}`, schema);
    return {
      read: kept.read,
      async write(value) {
        const { model } = await modelFor(LEAD);
        const data = {
          id,
          runId,
          agent,
          attempt: 1,
          node: "arena",
          assignment: { task: "arena" },
          model: model.name,
          status: "finished",
          ...value.usage,
        } as const;
        await db().agentRun.createMany({ data, skipDuplicates: true });
        await kept.write(value);
      },
    };
  }

  let end: Prisma.ArenaUpdateManyMutationInput;
  try {
    const setUps = { candidate: withPatch(today, patchSchema.parse(arena.candidate.patch)), today };
    const trials = await runCases<{ name: string }>({
      cases: casesFileSchema.parse(arena.cases).cases,
      judge: { name: JUDGE },
      parallel: 2,
      signal,
      onProgress: () => {},
      setups: Object.entries(setUps).map(([name, { level, briefs, learnedRules, budget, prices }]) => ({
        name,
        level,
        reviewer: "engine",
        settings: { briefs, learnedRules, budget, prices },
      })),
      results: {
        review: ({ id }, setup) => slot(setup, [id], caseReviewSchema),
        judgement: ({ id }, setup) => slot(JUDGE, [id, setup], judgementSchema),
      },
      onBench: async ({ repo, base, head, title }, _who, work) =>
        work({
          title,
          modelFor,
          signal,
          limits: today.limits,
          model: await modelFor(LEAD),
          checkout: await checkoutOfRange(workspaceId, repo, base, head),
        }),
    });
    const failure = trials.find((trial) => "failure" in trial)?.failure;
    end = {
      report: arenaReportOf(summarize(trials, JUDGE)),
      status: failure ? "failed" : "finished",
      problem: failure && `Not every case was scored. ${failure}`,
    };
  } catch (error) {
    if (signal.aborted) return;
    end = { status: "failed", problem: problemOf(error, "An arena failed", { runId }) };
  }
  await db().arena.updateMany({ where, data: storable(end) });
  await announce(db(), workspaceId);
}
