import type { Cohort } from "@/lib/review/cohort";
import type { Coverage } from "@/lib/review/coverage";
import type { Filing, Finding } from "@/lib/review/finding";
import type { AgentName } from "@/lib/review/levels";
import type { JuryReport } from "@/lib/review/panels/jury";
import type { Checkout } from "./checkout";
import type { Host } from "./host";
import type { HostWriter } from "./host-writer";
import type { Model } from "./model";
import type { Lab, ReplaySession } from "./replay";
import type { OpenSandbox } from "./sandbox";
import type { RunStore, Store } from "./store";

/** The name of a model that could not be set up, and fails every request with the cause. */
export const NO_MODEL_NAME = "no model";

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

/** What any step knows of the world. */
export interface RunPorts {
  store: RunStore;
  modelFor(agent: AgentName): Promise<AgentModel>;
  checkout(): Promise<Checkout>;
  sandbox: OpenSandbox;
  /** A review on the command line has neither. */
  hostWriter?: HostWriter;
  lab?: Lab;
}

/** The same for a run that has a pass. */
export interface PassPorts extends RunPorts {
  store: Store;
  /** A local branch has none. */
  host?: Host;
  /** A review may have none of these. */
  earlierPass?(): Promise<EarlierPass | null>;
  openFixReplay?(finding: Finding): Promise<ReplaySession>;
  onJury?(report: JuryReport): Promise<void>;
}

export function hasPass(ports: RunPorts): ports is PassPorts {
  return "plan" in ports.store;
}

/** All that the engine knows of the world. */
export interface Ports {
  /** Such an error does not fail its step: it is thrown to the caller, who runs the graph again. */
  isPassing?: (error: unknown) => boolean;
  forStep(): Promise<RunPorts>;
}
