export { getAgents } from "./get-agents";
export { listAgentModels, testAgentModel } from "./model-choice";
export { updateAgent } from "./update-agent";
