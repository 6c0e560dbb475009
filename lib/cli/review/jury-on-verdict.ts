import { AppError } from "@/lib/app-error";
import { budgetLeft } from "@/lib/cli/allowance";
import { runPanelLocally, type PanelSource } from "@/lib/cli/panels/run-locally";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { runJury } from "@/lib/panels/jury";
import type { Budget } from "@/lib/review/cost/budget";
import { subjectOf } from "@/lib/review/panels/jury-subject";
import type { ReviewReport } from "@/lib/review/report/json-report";
import { printProgress } from "./progress";

/** The jury has what the review left of the budget. It only advises, so one that cannot sit is a note and no failure. */
export async function withJury(
  report: ReviewReport,
  source: PanelSource,
  options: SpendOptions,
  budget: Budget,
  signal: AbortSignal,
): Promise<ReviewReport> {
  const left = budgetLeft(budget, report.spend);
  try {
    const result = await runPanelLocally(source, { ...options, signal, onProgress: printProgress }, (context) =>
      runJury(subjectOf({ on: "verdict" }, report), {
        ...context,
        settings: { ...context.settings, budget: left },
      }),
    );
    return { ...report, jury: result };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { ...report, notes: [...report.notes, `The jury did not sit. ${error.message}`] };
  }
}
