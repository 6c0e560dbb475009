export { pollNow, setWebhookSecret, switchBot } from "./bot-settings";
export { beginGitHubApp, finishGitHubApp } from "./create-app";
export { getBot } from "./get-bot";
export { getDismissalsOnGitHub } from "./dismissals";
