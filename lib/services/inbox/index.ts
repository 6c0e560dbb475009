export { addToInbox } from "./add-to-inbox";
export { getInbox } from "./get-inbox";
export { markDone } from "./mark-done";
export { nudgeInbox, refreshInbox } from "./sync-inbox";
