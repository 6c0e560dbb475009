import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Ports } from "@/lib/ports/ports";
import { assess } from "@/lib/review/assess";
import { reviewSpend } from "@/lib/review/cost/spend";
import { PR_REVIEW } from "@/lib/review/graph";
import type { ReviewReport } from "@/lib/review/report/json-report";
import type { RunSettings } from "@/lib/review/run-settings";
import { MemoryStore, type ProgressEvent } from "./memory-store";
import { runGraph } from "./run-graph";

export interface MemoryReview {
  settings: RunSettings;
  checkout: Checkout;
  host?: Ports["host"];
  modelFor: Ports["modelFor"];
  signal?: AbortSignal;
  onProgress?: (event: ProgressEvent) => void;
}

/** Runs `pr_review` in this process, with no database. Throws when a step fails or the signal is aborted. */
export async function reviewInMemory(review: MemoryReview): Promise<ReviewReport> {
  const { settings, host, modelFor, signal = new AbortController().signal } = review;
  const store = new MemoryStore(review.onProgress);
  const end = await runGraph(
    { graph: PR_REVIEW, settings },
    { runner: { step: (_name, work) => work(signal) }, store, host, modelFor, checkout: async () => review.checkout },
  );
  const notes = [...store.steps.values()].flatMap(({ note }) => note ?? []);
  signal.throwIfAborted();
  if (end !== "finished") throw new AppError("upstream", notes.at(-1) ?? "The review failed.");

  const [plan, agentRuns] = [await store.plan(), await store.agentRuns()];
  return {
    ...assess({ plan, ledger: await store.ledger(), agentRuns }),
    level: plan.level,
    ruleFiles: plan.ruleFiles,
    walkthrough: store.walkthrough,
    notes,
    spend: reviewSpend(agentRuns, settings.prices),
  };
}
