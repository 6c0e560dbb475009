import type { AgentContext } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { OpenSandbox } from "@/lib/ports/sandbox";
import type { ArtifactStore, TranscriptStore } from "@/lib/ports/store";
import type { Finding } from "@/lib/review/finding";
import type { Fix, FixStage } from "@/lib/review/fix";

export interface FixJob extends Pick<AgentContext, "settings" | "modelFor" | "signal"> {
  /** Placed at the checkout's head. */
  findings: Finding[];
  checkout: Checkout;
  /** Where it throws `not_configured`, the patch is written all the same, and labelled `not_run`. */
  sandbox: OpenSandbox;
  /** Of this fix alone. */
  store: TranscriptStore & ArtifactStore;
  onStage?(stage: FixStage): void | Promise<void>;
}

/** Calling it again within an attempt carries on from the store. Throws `AppError` where no patch was written. */
export async function writeFix(_job: FixJob): Promise<Fix> {
  throw new AppError("not_configured", "Fixes cannot be written yet.");
}
