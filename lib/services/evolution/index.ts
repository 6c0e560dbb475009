export { adoptCandidate, getCandidate, rollBackCandidate } from "./candidates";
export { cancelArena, startArena } from "./start-arena";
