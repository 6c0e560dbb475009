import type { PassPorts, RunPorts } from "@/lib/ports/ports";
import type { StepEnd } from "@/lib/ports/store";
import type { GraphNode } from "@/lib/review/graph";
import type { RunSettings } from "@/lib/review/run-settings";

export interface StepPlace {
  /** The id of `step`. */
  node: string;
  step: GraphNode;
  settings: RunSettings;
  signal: AbortSignal;
}

export type RunStepContext = RunPorts & StepPlace;
export type StepContext = PassPorts & StepPlace;

/** `waiting` ends the workflow. A person's answer finishes the step, and starts a new one. */
export type StepResult = Omit<StepEnd, "status"> | "skipped" | "waiting";

/** A step may be run again after a crash, and must then carry on from what the store holds. Throwing fails the run. */
export type Step<Context = StepContext> = (context: Context) => Promise<StepResult>;
