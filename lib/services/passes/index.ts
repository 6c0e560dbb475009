export { cancelReview } from "./cancel-review";
export { dispatchReviewers } from "./dispatch-reviewers";
export { estimateReview, startReviewUnlessLarge } from "./estimate-review";
export { retryReview } from "./retry-review";
export { startReview } from "./start-review";
