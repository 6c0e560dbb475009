import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { HostedModel } from "@/lib/review/cost/list-prices";
import { AGENT_NAMES } from "@/lib/review/levels";
import { modelConfigFor, readFurtherEndpoints } from "@/lib/services/connections/model-config-for";

export interface ModelInUse extends HostedModel {
  /** False for an endpoint's own model that only a panel or a later choice could use. */
  byAgent: boolean;
}

/** The models that the workspace's agents and endpoints name, the agents' first. It asks no endpoint. */
export async function modelsInUse(workspaceId: string): Promise<ModelInUse[]> {
  const [standard, further, choices] = await Promise.all([
    // What is wrong with the default connection is told on the Connections page.
    modelConfigFor(workspaceId).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      return null;
    }),
    readFurtherEndpoints(workspaceId),
    db().agent.findMany({ where: { workspaceId }, select: { name: true, model: true } }),
  ]);
  const ofAgents = AGENT_NAMES.map((agent) => {
    const endpoint = further.find(({ usedBy }) => usedBy.includes(agent))?.saved.settings ?? standard;
    const model = choices.find(({ name }) => name === agent)?.model ?? endpoint?.model ?? "";
    return { model, baseUrl: endpoint?.baseUrl, byAgent: true };
  });
  const ofEndpoints = [standard, ...further.map(({ saved }) => saved.settings)].flatMap((endpoint) =>
    endpoint ? [{ model: endpoint.model, baseUrl: endpoint.baseUrl, byAgent: false }] : [],
  );
  return [...ofAgents, ...ofEndpoints].filter(
    ({ model }, at, all) => model !== "" && all.findIndex((other) => other.model === model) === at,
  );
}
