import { runAgent, type AgentTask } from "@/lib/agents/run-agent";
import { MemoryStore } from "@/lib/engine/memory-store";
import type { Checkout } from "@/lib/ports/checkout";
import type { AgentModel, RunPorts } from "@/lib/ports/ports";
import type { Limits } from "@/lib/review/run-settings";
import { sumUsage, type Usage } from "@/lib/review/usage";

/** Everything that a reviewer gets for a case. It holds none of the expected findings. */
export interface CaseContext {
  checkout: Checkout;
  title: string;
  model: AgentModel;
  /** Where agents have models of their own. */
  modelFor?: RunPorts["modelFor"];
  limits: Limits;
  signal: AbortSignal;
}

/** Runs the agent loop outside any review. `failure` is null when the agent finished. */
export async function runLoneAgent(
  { model, limits, signal }: CaseContext,
  work: Pick<AgentTask, "agent" | "assignment" | "opening" | "tools">,
): Promise<{ failure: string | null; usage: Usage }> {
  const store = new MemoryStore();
  const outcome = await runAgent({ ...work, ...model, id: store.runId, node: work.agent, limits }, store, signal);
  return {
    failure: outcome.status === "failed" ? outcome.message : null,
    usage: sumUsage((await store.agentRuns()).map(({ usage }) => usage)),
  };
}
