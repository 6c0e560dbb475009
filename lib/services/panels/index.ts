export { askAdvisor, conveneBraintrust, sendMessage } from "./convene-in-conversation";
export { askJury, askJuryOnPlan } from "./convene-jury";
export { deleteConversation, startConversation } from "./conversations";
export { fileJuryIssues, followJury, unfileJuryIssues, unfollowJury } from "./follow-jury";
export { getConversation, listDecisions } from "./get-decisions";
export { getPanel, listJuries } from "./get-panel";
export { overruleItem } from "./overrule-item";
export { listPlanFiles, readPlanFile } from "./plan-files";
