import { logger } from "@/lib/config/logger";
import { db, type Transaction } from "@/lib/db/client";
import { loadAgentRuns } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { loadTranscript, storeMessages } from "@/lib/db/traces";
import type { TranscriptStore } from "@/lib/ports/store";
import { agentOutcomeSchema, type AgentOutcome } from "@/lib/review/agent-run";
import { sumUsage } from "@/lib/review/usage";
import { shownLive, type RunScope } from "./run-scope";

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
      const data = { ...run, runId, attempt };
      const { count } = await shownLive(scope, db().agentRun.createMany({ data, skipDuplicates: true }));
      if (count > 0) return { outcome: null, messages: [], usage: sumUsage([]) };
      const { outcome, inputTokens, cachedTokens, cacheWriteTokens, outputTokens } =
        await db().agentRun.findUniqueOrThrow({ where: { id: run.id } });
      return {
        outcome: agentOutcomeSchema.nullable().parse(outcome),
        messages: outcome === null ? await loadTranscript(workspaceId, run.id) : [],
        usage: { inputTokens, cachedTokens, cacheWriteTokens, outputTokens },
      };
    },

    appendMessages: (id, update) => shownLive(scope, storeMessages(workspaceId, id, update)),

    async showActivity(id, activity) {
      const write = db().agentRun.updateMany({ where: { id, status: "running" }, data: { activity } });
      await shownLive(scope, write).catch((err: unknown) => logger.warn({ err }, "Could not show an agent's activity"));
    },

    closeAgentRun: (id, outcome) => shownLive(scope, closeAgentRuns(db(), { id }, outcome)),

    agentRuns: () => loadAgentRuns(db(), runId),
  };
}
