export { getViewer } from "./get-viewer";
export { setGitHubLogin } from "./github-login";
export { listRepositories } from "./list-repositories";
export { getPolicy, updatePolicy } from "./policy";
export { getPrices, resetPrices, setPrice } from "./prices";
export { getRepositoryContents, removeRepository } from "./remove-repository";
