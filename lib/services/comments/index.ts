export { followAnchors, getMergeBase, listDraftComments } from "./in-diff";
export { deleteDraftComment, saveDraftComment } from "./save-draft-comment";
