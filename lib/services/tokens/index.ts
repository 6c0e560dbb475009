export { createApiToken } from "./create-api-token";
export { listApiTokens, revokeApiToken } from "./manage-api-tokens";
