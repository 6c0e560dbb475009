import type { Checkout } from "@/lib/ports/checkout";
import type { OpenSandbox } from "@/lib/ports/sandbox";
import type { CheckReport } from "@/lib/review/axes/check-report";

export interface CheckContext {
  checkout: Checkout;
  sandbox: OpenSandbox;
  /** Keeps a file with the run. Saving a name again replaces it. */
  saveArtifact(name: string, bytes: Uint8Array): Promise<void>;
  signal: AbortSignal;
}

/** Asks no model, and gives the same ids for the same commits. What it cannot examine it reports as a gap. */
export type Check = (context: CheckContext) => Promise<Omit<CheckReport, "axis">>;
