export { getPublication } from "./get-publication";
export { getPublishState } from "./get-publish-state";
export { previewPublication } from "./preview-publication";
export { publishReview } from "./publish-review";
export { publishSelection } from "./publish-selection";
export { stopPublishing } from "./stop-publishing";
