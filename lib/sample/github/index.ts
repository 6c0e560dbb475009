export type { FileMap } from "./control/history";
export type { StandInPull } from "./control/pull";
export type { NewPull, StandInRepository } from "./control/repository";
export type { Fault } from "./faults";
export type { RouteName } from "./routes";
export { startStandInGitHub, type StandInGitHub } from "./start";
export { StandInState, type ReceivedComment, type ReceivedReview } from "./state";
export type { Persistence } from "./store";
export { threadsOf, type ReceivedThread } from "./threads";
