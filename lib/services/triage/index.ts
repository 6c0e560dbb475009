export { addFinding } from "./add-finding";
export { getFindings } from "./get-findings";
export { removeFinding } from "./remove-finding";
export { triageReview } from "./triage-review";
