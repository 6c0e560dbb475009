export { fileFinding } from "./file-finding";
export { finalizeReview } from "./finalize-review";
export { getSpace } from "./get-space";
export { giveOpinion } from "./give-opinion";
