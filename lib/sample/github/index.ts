export type { LoggedRequest } from "./app";
export type { Change, FileMap } from "./control/history";
export type { StandInPull } from "./control/pull";
export type { NewPull, NewRepository, StandInRepository } from "./control/repository";
export type { Fault, InjectedFault } from "./faults";
export type { RouteName } from "./routes";
export { startStandInGitHub, type StandInGitHub } from "./start";
export { StandInState, type ReceivedComment, type ReceivedReview } from "./state";
export type { Persistence } from "./store";
