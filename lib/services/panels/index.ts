export { askAdvisor, askBraintrust, sendMessage } from "./conversation-turns";
export { askJury, askJuryOnPlan } from "./ask-jury";
export { deleteConversation, startConversation } from "./conversations";
export { fileJuryIssues, followJury, unfileJuryIssues, unfollowJury } from "./follow-jury";
export { getConversation, listDecisions } from "./get-decisions";
export { getPanel, listJuries } from "./get-panel";
export { overruleItem } from "./overrule-item";
export { listPlanFiles, readPlanFile } from "./plan-files";
