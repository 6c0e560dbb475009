export { getAgents } from "./get-agents";
export { listAgentModels, testAgentModel } from "./try-model-choice";
export { updateAgent } from "./update-agent";
