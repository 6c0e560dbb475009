export { getSandboxLog } from "./get-sandbox-log";
export { findCommands, getSavedCommands, saveCommands } from "./repository-commands";
export { tryCommands } from "./trial";
