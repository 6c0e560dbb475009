export { addFinding } from "./add-finding";
export { removeFinding } from "./remove-finding";
export { triageReview } from "./triage-review";
