import { AppError } from "@/lib/app-error";
import { changeIdOf } from "@/lib/checks/change-id";
import { lintFindings } from "@/lib/checks/sarif/lint-findings";
import type { LintRun } from "@/lib/checks/sarif/parse-sarif";
import type { Checkout } from "@/lib/ports/checkout";
import type { PassPorts } from "@/lib/ports/ports";
import { decisionsFor, type Acceptance } from "@/lib/review/axes/accept";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { reviewSpend } from "@/lib/review/cost/spend";
import { forFirstReview, PR_REVIEW } from "@/lib/review/graph";
import type { ReviewReport } from "@/lib/review/report/json-report";
import type { RunSettings } from "@/lib/review/run-settings";
import { MemoryStore, type MemoryHooks } from "./memory-store";
import { runGraph } from "./run-graph";

export interface MemoryReview extends MemoryHooks, Pick<PassPorts, "host" | "modelFor"> {
  settings: RunSettings;
  checkout: Checkout;
  sandbox?: PassPorts["sandbox"];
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

/** Runs `pr_review` in this process, with no database. Throws when a step fails or the signal is aborted. */
export async function reviewInMemory(review: MemoryReview): Promise<ReviewReport> {
  const { settings, checkout, host, modelFor, lintRuns = [], accepted = [] } = review;
  const { sandbox = noSandbox, signal = new AbortController().signal } = review;
  const store = new MemoryStore(review);
  if (lintRuns.length > 0) await store.addLint(await lintFindings(lintRuns, checkout, await changeIdOf(checkout)));
  const ports = { store, host, modelFor, sandbox, checkout: async () => checkout };
  const end = await runGraph({ graph: forFirstReview(PR_REVIEW), settings }, { forStep: async () => ports }, signal);
  const notes = [...store.steps.values()].flatMap(({ note }) => note ?? []);
  signal.throwIfAborted();
  if (end !== "finished") throw new AppError("upstream", notes.at(-1) ?? "The review failed.");

  const plan = await store.plan();
  const agentRuns = await store.agentRuns();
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
