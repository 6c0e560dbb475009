export { exportEvaluationSet } from "./export-evaluation-set";
export { getInsights } from "./get-insights";
