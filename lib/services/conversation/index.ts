export { getPullConversation } from "./get-pull-conversation";
export { syncConversation } from "./sync-conversation";
