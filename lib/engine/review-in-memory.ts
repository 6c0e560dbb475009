import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Ports } from "@/lib/ports/ports";
import { assess } from "@/lib/review/assess";
import { PR_REVIEW } from "@/lib/review/graph";
import type { ReviewReport } from "@/lib/review/report/json-report";
import type { RunSettings } from "@/lib/review/run-settings";
import { MemoryStore, type ProgressEvent } from "./memory-store";
import { runGraph } from "./run-graph";

export interface MemoryReview {
  settings: RunSettings;
  checkout: Checkout;
  modelFor: Ports["modelFor"];
  signal?: AbortSignal;
  onProgress?: (event: ProgressEvent) => void;
}

/** Runs `pr_review` in this process, with no database. Throws when a step fails or the signal is aborted. */
export async function reviewInMemory(review: MemoryReview): Promise<ReviewReport> {
  const { settings, modelFor, signal = new AbortController().signal } = review;
  const store = new MemoryStore(review.onProgress);
  const end = await runGraph(
    { graph: PR_REVIEW, settings },
    { runner: { step: (_name, work) => work(signal) }, store, modelFor, checkout: async () => review.checkout },
  );
  const notes = [...store.steps.values()].flatMap(({ note }) => note ?? []);
  signal.throwIfAborted();
  if (end !== "finished") throw new AppError("upstream", notes.at(-1) ?? "The review failed.");

  const { level } = settings;
  const agentRuns = await store.agentRuns();
  const assessment = assess({ level, plan: await store.plan(), ledger: await store.ledger(), agentRuns });
  return { ...assessment, level, walkthrough: store.walkthrough, notes, agentRuns };
}
