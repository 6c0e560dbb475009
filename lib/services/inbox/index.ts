export { addToInbox } from "./add-to-inbox";
export { getInbox } from "./get-inbox";
export { nudgeInbox, refreshInbox } from "./sync-inbox";
