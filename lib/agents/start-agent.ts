import type { z } from "zod";
import type { AgentModel, PassPorts } from "@/lib/ports/ports";
import type { TranscriptStore } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import type { AgentName } from "@/lib/review/levels";
import type { RunSettings } from "@/lib/review/run-settings";
import { stableId } from "@/lib/util/stable-id";
import { Meter } from "./meter";
import { runAgent, type AgentTask } from "./run-agent";
import { defineEnding, type EndingDefinition } from "./tools/ending";

/** Where the agents of one step run. */
export interface AgentContext {
  store: TranscriptStore;
  node: string;
  settings: RunSettings;
  modelFor: PassPorts["modelFor"];
  signal: AbortSignal;
}

type Task = Omit<AgentTask, "id" | "node" | "limits" | "model" | "contextTokens" | "meter" | "agent">;
/** Who runs: one of the workspace's agents on its configured model, or another role on the given model. */
type AgentChoice = { agent: AgentName; on?: undefined } | { agent: string; on: AgentModel };
type Work = Task & AgentChoice & { maxTurns?: number };

/** Within one attempt, starting the same work for the same agent resumes the same conversation. */
export type StartAgent = (work: Work) => Promise<AgentOutcome>;

/** @param budgetShare how much of the run's budget may be gone when this step ends */
export async function agentStarter(
  { store, node, settings, modelFor, signal }: AgentContext,
  budgetShare: number = 1,
): Promise<StartAgent> {
  const spent = (await store.agentRuns()).filter(({ attempt }) => attempt === store.attempt);
  const meter = new Meter(settings.budget, settings.prices, spent, budgetShare);
  return async (work) => {
    const id = stableId(store.runId, store.attempt, node, work.agent, JSON.stringify(work.assignment));
    const model = work.on === undefined ? await modelFor(work.agent) : work.on;
    const limits = { ...settings.limits, agentTurns: Math.min(settings.limits.agentTurns, work.maxTurns ?? Infinity) };
    return runAgent({ ...work, ...model, id, node, limits, meter }, store, signal);
  };
}

export type Answer<Value> = { answer: Value; failure: null } | { answer: null; failure: string };

/** Runs an agent whose work ends with one structured answer. */
export async function askAgent<Schema extends z.ZodObject>(
  start: StartAgent,
  work: Work,
  ending: EndingDefinition<Schema>,
): Promise<Answer<z.output<Schema>>> {
  const outcome = await start({ ...work, ending: defineEnding(ending) });
  if (outcome.status === "failed") return { answer: null, failure: outcome.message };
  return { answer: ending.schema.parse(outcome.answer), failure: null };
}
