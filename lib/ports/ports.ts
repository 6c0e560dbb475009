import type { AgentName } from "@/lib/review/levels";
import type { Checkout } from "./checkout";
import type { Host } from "./host";
import type { Model } from "./model";
import type { Store } from "./store";

export interface Runner {
  /**
   * Runs `work` at least once and remembers its result, so `work` must be safe to repeat. The result is stored in clear:
   * keep it small, and free of secrets and code.
   */
  step<Result extends string>(name: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
}

export interface AgentModel {
  model: Model;
  contextTokens: number;
}

/** All that the engine knows of the world. */
export interface Ports {
  runner: Runner;
  store: Store;
  modelFor(agent: AgentName): Promise<AgentModel>;
  checkout(): Promise<Checkout>;
  /** A local branch has none. */
  host?: Host;
}
