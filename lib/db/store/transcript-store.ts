import { db, type Transaction } from "@/lib/db/client";
import { loadAgentRuns } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { loadTranscript, storeMessages } from "@/lib/db/traces";
import type { TranscriptStore } from "@/lib/ports/store";
import { agentOutcomeSchema, type AgentOutcome } from "@/lib/review/agent-run";
import { writeLive, type RunScope } from "./run-scope";

/** Only agent runs that are still under way change, so the first outcome stands. */
export async function closeAgentRuns(
  tx: Transaction,
  where: { id: string } | { runId: string },
  outcome: AgentOutcome,
): Promise<void> {
  await tx.agentRun.updateMany({
    where: { ...where, status: "running" },
    data: { status: outcome.status, outcome: storable(outcome), activity: null, finishedAt: new Date() },
  });
}

export function postgresTranscriptStore(scope: RunScope): TranscriptStore {
  const { workspaceId, runId, attempt } = scope;
  return {
    runId,
    attempt,

    async openAgentRun(run) {
      const { outcome, inputTokens, cachedTokens, cacheWriteTokens, outputTokens } = await writeLive(scope, (tx) =>
        tx.agentRun.upsert({ where: { id: run.id }, create: { ...run, runId, attempt }, update: {} }),
      );
      return {
        outcome: agentOutcomeSchema.nullable().parse(outcome),
        messages: outcome === null ? await loadTranscript(workspaceId, run.id) : [],
        usage: { inputTokens, cachedTokens, cacheWriteTokens, outputTokens },
      };
    },

    async appendMessages(id, { from, messages, usage, activity }) {
      await writeLive(scope, async (tx) => {
        await storeMessages(tx, workspaceId, id, from, messages);
        if (!usage) return;
        await tx.agentRun.updateMany({
          where: { id },
          data: {
            activity: storable(activity),
            turns: { increment: 1 },
            inputTokens: { increment: usage.inputTokens },
            cachedTokens: { increment: usage.cachedTokens },
            cacheWriteTokens: { increment: usage.cacheWriteTokens },
            outputTokens: { increment: usage.outputTokens },
          },
        });
      });
    },

    closeAgentRun: (id, outcome) => writeLive(scope, (tx) => closeAgentRuns(tx, { id }, outcome)),

    agentRuns: () => loadAgentRuns(db(), runId),
  };
}
