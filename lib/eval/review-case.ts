import { AppError } from "@/lib/app-error";
import { reviewInMemory } from "@/lib/engine/review-in-memory";
import { checksOf } from "@/lib/review/assign-checks";
import { claimSchema, isLive, type Finding } from "@/lib/review/finding";
import type { Level } from "@/lib/review/levels";
import { jsonReport } from "@/lib/review/report/json-report";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import { sumUsage } from "@/lib/review/usage";
import { reviewWithOnePrompt } from "./baseline";
import type { CaseContext } from "./lone-agent";
import type { CaseReview, ReportedFinding } from "./records";

export interface Contender {
  /** Holds no secret. Stored results are found by it. */
  name: string;
  reviewer: "engine" | "baseline";
  /** For the baseline, it only decides what is up front. */
  level: Level;
  /** Where they are not the built-in ones. */
  settings?: Partial<RunSettings>;
}

export async function reviewCase(context: CaseContext, contender: Contender): Promise<CaseReview> {
  const started = performance.now();
  if ((await context.checkout.changes()).every(({ skipReason }) => skipReason !== null)) {
    throw new AppError("invalid", "The change holds no file to review. Check that base comes before head.");
  }
  const review = await (contender.reviewer === "baseline"
    ? reviewWithOnePrompt(context, contender.level)
    : reviewWithEngine(context, contender));
  return { ...review, seconds: Math.round(performance.now() - started) / 1000 };
}

async function reviewWithEngine(
  { checkout, title, model, modelFor = async () => model, limits, signal }: CaseContext,
  { level, settings: own }: Contender,
): Promise<Omit<CaseReview, "seconds">> {
  const settings = runSettingsSchema.parse({ ...own, level, title, description: "", limits });
  const report = await reviewInMemory({ settings, checkout, modelFor, signal });
  const { incomplete, nothingRead, reasons } = report.verdict;
  const gaps = reasons.filter(({ axis }) => axis !== undefined).map(({ text }) => text);
  return {
    failure: incomplete || nothingRead ? gaps.join(" ") : null,
    findings: report.findings.filter(isLive).map((finding, index) => ({
      id: `F${index + 1}`,
      ...claimSchema.parse(finding),
      path: finding.path,
      line: finding.lines?.start ?? null,
      upFront: finding.upFront,
      filedBy: [...new Set(finding.filings.map(({ author }) => author.name))],
      check: checkOf(finding),
    })),
    notes: report.notes,
    usage: sumUsage([report.spend]),
    report: jsonReport(report),
  };
}

function checkOf(finding: Finding): ReportedFinding["check"] {
  const checks = checksOf(finding);
  if (checks.length === 0) return "none";
  const amended = checks.some(({ correction, priority }) => correction !== undefined || priority !== undefined);
  return amended || finding.disputes.length > 0 ? "changed" : "confirmed";
}
