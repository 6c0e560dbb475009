export { adoptCandidate, getCandidate, rollBackCandidate } from "./candidates";
export { startArena } from "./start-arena";
