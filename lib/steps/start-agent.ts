import { Meter } from "@/lib/agents/meter";
import { runAgent, type AgentTask } from "@/lib/agents/run-agent";
import { stableId } from "@/lib/agents/stable-id";
import type { AgentOutcome } from "@/lib/review/agent-run";
import type { AgentName } from "@/lib/review/levels";
import type { StepContext } from "./step";

type Work = Omit<AgentTask, "id" | "node" | "limits" | "model" | "contextTokens" | "meter"> & { agent: AgentName };

/** Within one attempt, the same work for the same agent is the same conversation. */
export type StartAgent = (work: Work) => Promise<AgentOutcome>;

/** @param budgetShare how much of the review's budget may be gone when this step ends */
export async function agentStarter(
  { store, node, settings, modelFor, signal }: StepContext,
  budgetShare: number = 1,
): Promise<StartAgent> {
  const spent = (await store.agentRuns()).filter(({ attempt }) => attempt === store.attempt);
  const meter = new Meter(settings.budget, settings.prices, spent, budgetShare);
  return async (work) => {
    const id = stableId(store.runId, store.attempt, node, work.agent, JSON.stringify(work.assignment));
    return runAgent(
      { ...work, ...(await modelFor(work.agent)), id, node, limits: settings.limits, meter },
      store,
      signal,
    );
  };
}
