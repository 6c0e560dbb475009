export { deleteDraftComment, saveDraftComment } from "./save-draft-comment";
