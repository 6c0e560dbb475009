export { cancelReview } from "./cancel-review";
export { retryReview } from "./retry-review";
export { startReview } from "./start-review";
