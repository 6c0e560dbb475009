import type { z } from "zod";
import { savedValue } from "@/lib/agents/saved-value";
import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { arenaReportOf } from "@/lib/eval/arena-report";
import { casesFileSchema } from "@/lib/eval/cases";
import { caseReviewSchema, judgementSchema } from "@/lib/eval/records";
import type { Slot } from "@/lib/eval/result-folder";
import { runCases } from "@/lib/eval/run-cases";
import { summarize } from "@/lib/eval/summary";
import type { ArtifactStore } from "@/lib/ports/store";
import { LEAD } from "@/lib/review/levels";
import { patchSchema, withPatch } from "@/lib/review/replay/patch";
import type { Usage } from "@/lib/review/usage";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfRange } from "@/lib/services/checkouts";
import { finishRun } from "@/lib/services/runs/end";
import type { Attempt } from "@/lib/services/runs/kind";
import { stableId } from "@/lib/util/stable-id";
import { arenaOfRun } from "./start-arena";

const JUDGE = "judge";

/** The evaluation of `control-center eval`, with the workspace's models. After a crash, finished reviews are kept. */
export async function runArena({ scope, settings: today, signal }: Attempt): Promise<void> {
  const { workspaceId, runId, attempt } = scope;
  const arena = await arenaOfRun(db(), runId);
  const modelFor = agentModels(workspaceId);
  const store: ArtifactStore = {
    saveArtifact: (name, bytes) => storeArtifact(db(), scope, name, bytes),
    loadArtifact: (name) => loadArtifact(workspaceId, runId, name),
  };

  /** Its reviews run in memory, so their tokens are booked here, for the daily budget and the insights. */
  function slot<Value extends { usage: Usage }>(agent: string, key: string[], schema: z.ZodType<Value>): Slot<Value> {
    const id = stableId(runId, agent, ...key);
    const kept = savedValue(store, `state/${id}`, schema);
    return {
      read: kept.read,
      async write(value) {
        const { model } = await modelFor(LEAD);
        const data = {
          id,
          runId,
          agent,
          attempt,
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
    withCase: async ({ repo, base, head, title }, _participant, work) =>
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
  await finishRun(scope, async (tx) => {
    await tx.arena.updateMany({
      where: { runId },
      data: { report: storable(arenaReportOf(summarize(trials, JUDGE))) },
    });
    return failure ? `Not every case was scored. ${failure}` : null;
  });
}
