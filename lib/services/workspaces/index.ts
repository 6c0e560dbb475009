export { addWorkspace, renameWorkspace } from "./name-workspace";
