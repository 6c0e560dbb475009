export { getFix, getFixPatch, listFixes } from "./get-fixes";
export { commitFix, getCommitObstacle, suggestFix } from "./send-fix";
export { getFixReadiness, startFix } from "./start-fix";
