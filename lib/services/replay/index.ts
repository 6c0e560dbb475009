export { getCase, listCases } from "./get-cases";
export { getReplay, listFindingReplays } from "./get-replays";
export { proveFinding, replayCase, verifyFix } from "./start-replays";
