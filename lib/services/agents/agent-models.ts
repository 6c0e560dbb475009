import { randomUUID } from "node:crypto";
import { env } from "@/lib/config/env";
import { providerOf } from "@/lib/config/provider-limits";
import type { ModelConfig } from "@/lib/model/config";
import { connectModel } from "@/lib/model/connect-model";
import type { AgentModel, PassPorts } from "@/lib/ports/ports";
import type { AgentName } from "@/lib/review/levels";
import { withinDailyBudget } from "@/lib/services/spend/daily-budget";
import { loadOnce } from "@/lib/util/collections";
import { configOfChoice, type ModelChoice } from "./model-choice";
import { ProviderQueue } from "./provider-queue";
import { readAgent } from "./read-agent";

/**
 * The models for one attempt at a review, each read on first use. Agents with the same configuration share one `Model`,
 * and with it what it has learned that its server rejects.
 */
export function agentModels(workspaceId: string): PassPorts["modelFor"] {
  const job = randomUUID();
  const byAgent = new Map<AgentName, Promise<AgentModel>>();
  const byConfig = new Map<string, Promise<AgentModel>>();

  async function connect(agent: AgentName): Promise<AgentModel> {
    const config = configOfChoice(workspaceId, (await readAgent(workspaceId, agent)).choice);
    // `connectModel` reports a configuration that cannot be read.
    const key = await config.then(JSON.stringify, () => agent);
    return loadOnce(byConfig, key, () => connectWithinLimits(workspaceId, job, config));
  }

  return (agent) => loadOnce(byAgent, agent, () => connect(agent));
}

/** A model that a person chose for one task. */
export function chosenModel(
  workspaceId: string,
  { endpoint, model }: Omit<ModelChoice, "effort">,
): Promise<AgentModel> {
  return connectWithinLimits(workspaceId, randomUUID(), configOfChoice(workspaceId, { endpoint, model, effort: null }));
}

async function connectWithinLimits(
  workspaceId: string,
  job: string,
  config: Promise<ModelConfig>,
): Promise<AgentModel> {
  const { model, contextTokens } = await connectModel(() => config);
  const budgeted = withinDailyBudget(workspaceId, model);
  // A model that could not be set up sends nothing.
  const queue = await config.then(queueOf, () => null);
  return { model: queue?.admit(budgeted, { workspaceId, job }) ?? budgeted, contextTokens };
}

const queues = new Map<string, ProviderQueue>();

function queueOf({ baseUrl }: ModelConfig): ProviderQueue {
  const { provider, limit } = providerOf(baseUrl, env("CONTROL_CENTER_PROVIDER_REQUESTS"));
  const queue = queues.get(provider) ?? new ProviderQueue(provider, limit);
  queues.set(provider, queue);
  return queue;
}
