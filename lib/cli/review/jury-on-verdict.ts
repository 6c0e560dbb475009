import { AppError } from "@/lib/app-error";
import { sitLocally, type Material } from "@/lib/cli/panels/sit-locally";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { conveneJury } from "@/lib/panels/jury";
import type { Budget } from "@/lib/review/cost/budget";
import { subjectOf } from "@/lib/review/panels/jury-subject";
import type { ReviewReport } from "@/lib/review/report/json-report";
import { printProgress } from "./progress";

/** The jury has what the review left of the budget. It only advises, so one that cannot sit is a note and no failure. */
export async function withJury(
  report: ReviewReport,
  material: Material,
  options: SpendOptions,
  budget: Budget,
  signal: AbortSignal,
): Promise<ReviewReport> {
  const { inputTokens, cachedTokens, outputTokens, cost } = report.spend;
  const left = {
    tokens: budget.tokens - (inputTokens - cachedTokens + outputTokens),
    cost: budget.cost && budget.cost - (cost ?? 0),
  };
  try {
    const sitting = await sitLocally(material, { ...options, signal, onProgress: printProgress }, (context) =>
      conveneJury(subjectOf({ on: "verdict" }, report), {
        ...context,
        settings: { ...context.settings, budget: left },
      }),
    );
    return { ...report, jury: sitting };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { ...report, notes: [...report.notes, `The jury did not sit. ${error.message}`] };
  }
}
