export { beginGitHubLink, finishGitHubLink } from "./authorize";
export { getGitHubLink, setPostAsMe } from "./get-github-link";
export { linkGitHubToken, unlinkGitHub } from "./save-link";
