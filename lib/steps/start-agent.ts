import { runAgent, type AgentTask } from "@/lib/agents/run-agent";
import { stableId } from "@/lib/agents/stable-id";
import type { AgentOutcome } from "@/lib/review/agent-run";
import type { StepContext } from "./step";

type Work = Omit<AgentTask, "id" | "node" | "limits" | "model" | "contextTokens">;

/** Within one attempt, the same work for the same agent is the same conversation. */
export async function startAgent(
  { store, node, settings, modelFor, signal }: StepContext,
  work: Work,
): Promise<AgentOutcome> {
  const id = stableId(store.runId, store.attempt, node, work.agent, JSON.stringify(work.assignment));
  return runAgent({ ...work, ...(await modelFor(work.agent)), id, node, limits: settings.limits }, store, signal);
}
