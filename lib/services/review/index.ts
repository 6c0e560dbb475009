export { exportPrompt, exportReview } from "./export-review";
export { getDiff } from "./get-diff";
export { getChecks, getCommits, syncPull } from "./get-from-github";
export { getPull } from "./get-pull";
export { getReview } from "./get-review";
export { listPasses } from "./list-passes";
export { getTrace } from "./get-trace";
