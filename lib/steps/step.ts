import type { Ports } from "@/lib/ports/ports";
import type { RunSettings } from "@/lib/review/run-settings";

export interface StepContext extends Omit<Ports, "runner"> {
  node: string;
  settings: RunSettings;
  signal: AbortSignal;
}

/**
 * A step may be run again after a crash, and must then carry on from what the store holds. It returns a note for the
 * person, if it has one. Throwing fails the pass.
 */
export type Step = (context: StepContext) => Promise<string | null>;
