export { getConnections } from "./get-connections";
export { saveGitHubConnection, testGitHubConnection } from "./github-connection";
export { addModelConnection, listEndpointModels, saveModelConnection, testModelConnection } from "./model-connection";
export { removeConnection } from "./remove-connection";
