import { AppError } from "@/lib/app-error";
import { changeIdOf } from "@/lib/checks/change-id";
import { lintFindings } from "@/lib/checks/sarif/lint-findings";
import type { LintRun } from "@/lib/checks/sarif/parse-sarif";
import type { Checkout } from "@/lib/ports/checkout";
import type { EarlierPass, PassPorts } from "@/lib/ports/ports";
import type { AgentRunRecord } from "@/lib/ports/store";
import { decisionsFor, type Acceptance } from "@/lib/review/axes/accept";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { reviewSpend } from "@/lib/review/cost/spend";
import type { Opinion } from "@/lib/review/finding";
import { forFirstReview, PR_REVIEW } from "@/lib/review/graph";
import type { ReviewReport } from "@/lib/review/report/json-report";
import type { RunSettings } from "@/lib/review/run-settings";
import { memorySession } from "./memory-session";
import { MemoryStore, type MemoryHooks } from "./memory-store";
import { runGraph } from "./run-graph";

export type EarlierReview = EarlierPass & { opinions: Opinion[] };

export interface MemoryReview extends MemoryHooks, Pick<PassPorts, "host" | "modelFor"> {
  settings: RunSettings;
  checkout: Checkout;
  sandbox?: PassPorts["sandbox"];
  /** Makes it a re-review. */
  earlier?: EarlierReview;
  lintRuns?: LintRun[];
  accepted?: Acceptance[];
  signal?: AbortSignal;
}

async function noSandbox(): Promise<never> {
  throw new AppError(
    "not_configured",
    "This review has no sandbox. Use `control-center review --sandbox`, or the app.",
  );
}

/** A review that has run. Its store still takes proofs. */
export interface FinishedReview {
  store: MemoryStore;
  /** @param laterRuns of the agents that worked on its findings afterwards, for what they spent */
  report(laterRuns?: AgentRunRecord[]): Promise<ReviewReport>;
}

export async function reviewInMemory(review: MemoryReview): Promise<ReviewReport> {
  return (await runInMemory(review)).report();
}

/** Runs `pr_review` in this process, with no database. Throws when a step fails or the signal is aborted. */
export async function runInMemory(review: MemoryReview): Promise<FinishedReview> {
  const { settings, checkout, host, modelFor, earlier, lintRuns = [], accepted = [] } = review;
  const { sandbox = noSandbox, signal = new AbortController().signal } = review;
  const store = new MemoryStore(review);
  if (lintRuns.length > 0) await store.addLint(await lintFindings(lintRuns, checkout, await changeIdOf(checkout)));
  const earlierPass = earlier ? { ...earlier, filings: store.buildOn(earlier) } : null;
  const ports: PassPorts = {
    store,
    host,
    modelFor,
    sandbox,
    checkout: async () => checkout,
    earlierPass: async () => earlierPass,
    openFixReplay: (finding) => memorySession(finding, sandbox),
  };
  const graph = earlier ? PR_REVIEW : forFirstReview(PR_REVIEW);
  const end = await runGraph({ graph, settings }, { forStep: async () => ports }, signal);
  const notes = [...store.steps.values()].flatMap(({ note }) => note ?? []);
  signal.throwIfAborted();
  if (end !== "finished") throw new AppError("upstream", notes.at(-1) ?? "The review failed.");

  async function report(laterRuns: AgentRunRecord[] = []): Promise<ReviewReport> {
    const plan = await store.plan();
    const agentRuns = [...(await store.agentRuns()), ...laterRuns];
    const undecided = await store.assessment();
    const { decisions, notes: unmatched } = decisionsFor(accepted, undecided.axes);
    return {
      ...(decisions.length > 0 ? await store.assessment(decisions) : undecided),
      level: plan.level,
      ruleFiles: plan.ruleFiles,
      cohorts: plan.cohorts,
      reports: [...store.reports.values()],
      walkthrough: store.walkthrough,
      notes: [...notes, ...unmatched],
      spend: reviewSpend(agentRuns, await withListPrices(settings.prices, agentRuns)),
    };
  }
  return { store, report };
}
