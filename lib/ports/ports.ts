import type { Cohort } from "@/lib/review/cohort";
import type { Coverage } from "@/lib/review/coverage";
import type { Filing } from "@/lib/review/finding";
import type { AgentName } from "@/lib/review/levels";
import type { Checkout } from "./checkout";
import type { Host } from "./host";
import type { Model } from "./model";
import type { OpenSandbox } from "./sandbox";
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

/** The pass that a re-review builds on. */
export interface EarlierPass {
  number: number;
  headSha: string;
  walkthrough: string | null;
  coverage: Coverage;
  cohorts: Cohort[];
  /** The files that were touched before it, where it left a finding that it should have checked against them. */
  unchecked: string[];
  filings: Filing[];
  checkout(): Promise<Checkout>;
}

/** All that the engine knows of the world. */
export interface Ports {
  runner: Runner;
  store: Store;
  modelFor(agent: AgentName): Promise<AgentModel>;
  checkout(): Promise<Checkout>;
  sandbox: OpenSandbox;
  /** A local branch has none. */
  host?: Host;
  /** A review that keeps no history has none. */
  earlierPass?(): Promise<EarlierPass | null>;
}
