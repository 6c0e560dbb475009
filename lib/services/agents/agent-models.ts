import type { ModelConfig } from "@/lib/model/config";
import { connectModel } from "@/lib/model/connect-model";
import type { AgentModel, PassPorts } from "@/lib/ports/ports";
import type { AgentName } from "@/lib/review/levels";
import { withinDailyBudget } from "@/lib/services/spend/daily-budget";
import { configOfChoice, type ModelChoice } from "./model-choice";
import { readAgent } from "./read-agent";

/**
 * The models for one attempt at a review, each read on first use. Agents with the same configuration share one `Model`,
 * and with it what it has learned that its server rejects.
 */
export function agentModels(workspaceId: string): PassPorts["modelFor"] {
  const byAgent = new Map<AgentName, Promise<AgentModel>>();
  const byConfig = new Map<string, Promise<AgentModel>>();

  async function connect(agent: AgentName): Promise<AgentModel> {
    const config = configOfChoice(workspaceId, (await readAgent(workspaceId, agent)).choice);
    // `connectModel` reports a configuration that cannot be read.
    const key = await config.then(JSON.stringify, () => agent);
    const model = byConfig.get(key) ?? connectWithinBudget(workspaceId, config);
    byConfig.set(key, model);
    return model;
  }

  return (agent) => {
    const model = byAgent.get(agent) ?? connect(agent);
    byAgent.set(agent, model);
    return model;
  };
}

/** A model that a person chose for one task. */
export function chosenModel(
  workspaceId: string,
  { endpoint, model }: Omit<ModelChoice, "effort">,
): Promise<AgentModel> {
  return connectWithinBudget(workspaceId, configOfChoice(workspaceId, { endpoint, model, effort: null }));
}

async function connectWithinBudget(workspaceId: string, config: Promise<ModelConfig>): Promise<AgentModel> {
  const { model, contextTokens } = await connectModel(() => config);
  return { model: withinDailyBudget(workspaceId, model), contextTokens };
}
