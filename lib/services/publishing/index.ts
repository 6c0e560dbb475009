export { getPublishState } from "./get-publish-state";
export { previewPublication } from "./preview-publication";
export { publishReview } from "./publish-review";
export { stopPublishing } from "./stop-publishing";
