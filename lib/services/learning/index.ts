export { deleteLearnedRule, updateLearnedRule } from "./change-learned-rule";
export { listLearnedRules } from "./list-learned-rules";
export { rememberFinding } from "./remember-finding";
