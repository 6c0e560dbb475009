import { z } from "zod";
import { AGENT_BRIEFS } from "@/lib/agents/briefs";
import { AppError } from "@/lib/app-error";
import type { Effort } from "@/lib/model/config";
import { AGENT_NAMES } from "@/lib/review/levels";
import { modelConfigFor, readFurtherEndpoints } from "@/lib/services/connections/model-config-for";
import { unpricedModels } from "@/lib/services/spend/require-prices";
import { defineQuery } from "@/lib/services/use-case";
import { readAgent, type AgentSettings } from "./read-agent";

interface Running {
  /** Null when none is named: nothing is connected, or the endpoint's list decides at each review. */
  model: string | null;
  effort: Effort | null;
}

export interface EndpointView extends Running {
  /** Null for the default one. */
  name: string | null;
}

export interface AgentView extends AgentSettings {
  builtInBrief: string;
  /** Its choice, with the endpoint's values where it has none. */
  runsOn: Running;
}

export interface AgentsView {
  agents: AgentView[];
  endpoints: EndpointView[];
  /** Models in use that have no price. */
  unpriced: string[];
}

export const getAgents = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<AgentsView> {
    const [unpriced, endpoints, settings] = await Promise.all([
      unpricedModels(workspaceId),
      listEndpoints(workspaceId),
      Promise.all(AGENT_NAMES.map((name) => readAgent(workspaceId, name))),
    ]);
    const agents = settings.map((agent): AgentView => {
      const { endpoint, model, effort } = agent.choice;
      const own = endpoints.find(({ name }) => name === endpoint);
      const runsOn = { model: model ?? own?.model ?? null, effort: effort ?? own?.effort ?? null };
      return { ...agent, builtInBrief: AGENT_BRIEFS[agent.name].trim(), runsOn };
    });
    return { agents, endpoints, unpriced };
  },
});

async function listEndpoints(workspaceId: string): Promise<EndpointView[]> {
  // What is wrong with the default connection is told on the Connections page.
  const standard = await modelConfigFor(workspaceId).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    return null;
  });
  const further = await readFurtherEndpoints(workspaceId);
  return [
    { name: null, model: standard?.model || null, effort: standard?.effort ?? null },
    ...further.map(({ name, saved: { settings } }) => ({ name, model: settings.model, effort: settings.effort })),
  ];
}
