export { getChatWebhook, saveChatWebhook, testChatWebhook } from "./chat-webhook";
export { getNotifications, markSeen } from "./unseen-passes";
