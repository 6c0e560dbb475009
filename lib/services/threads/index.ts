export { discardThreadWrite, listThreadWrites } from "./unsent-writes";
export { getConnectionLogin, replyToThread, setThreadResolved } from "./write-in-thread";
