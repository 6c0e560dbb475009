import { AppError } from "@/lib/app-error";
import { allowanceOf, modelFromEnvironment } from "@/lib/cli/allowance";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { reviewInMemory } from "@/lib/engine/review-in-memory";
import type { AgentModel } from "@/lib/ports/ports";
import { DEFAULT_GATES } from "@/lib/review/axes/axis";
import { describeEstimate } from "@/lib/review/cost/estimate";
import { DEFAULT_LEVEL, type Level } from "@/lib/review/levels";
import { renderExport, type FileFormat } from "@/lib/review/report/render-export";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { isAtLeast, type Verdict } from "@/lib/review/verdict";
import { planReview } from "@/lib/steps/plan-review";
import { readSarif, sandboxIf, writeArtifact } from "./axis-inputs";
import type { AxisOptions } from "./axis-options";
import { openSubject, type SubjectOptions } from "./open-subject";
import { printProgress } from "./progress";
import type { Publish, PublishFlags, ReviewedPull } from "./publish";
import { textReport } from "./text-report";

export interface ReviewOptions extends SubjectOptions, PublishFlags, AxisOptions, SpendOptions {
  publish?: boolean;
  level?: Level;
  format: "text" | FileFormat;
  failOn: "hold" | "block";
  estimate?: boolean;
  jury?: boolean;
}

/** Prints the report, and returns the exit code. */
export async function review(pull: string | undefined, options: ReviewOptions, signal: AbortSignal): Promise<number> {
  const { format, artifacts } = options;
  if (options.estimate && format !== "text" && format !== "json") {
    throw new AppError("invalid", `An estimate has no ${format} form. Use --format text or json with --estimate.`);
  }
  const lintRuns = (await Promise.all(options.sarif?.map(readSarif) ?? [])).flat();
  const model = modelFromEnvironment();
  const allowance = await allowanceOf(options, model);

  const { checkout, repository, host, title, description, pullRequest, close } = await openSubject(
    pull,
    options,
    signal,
  );
  try {
    const settings = runSettingsSchema.parse({
      title,
      description,
      ...allowance,
      level: options.level ?? DEFAULT_LEVEL,
      levelWasChosen: options.level !== undefined,
      gates: options.gate ?? DEFAULT_GATES,
      gatesWereChosen: options.gate !== undefined,
    });
    const modelFor = (): Promise<AgentModel> => model;
    if (options.estimate) {
      const { estimate } = await planReview(checkout, settings, modelFor);
      const text = format === "json" ? JSON.stringify({ version: 1, estimate }, null, 2) : describeEstimate(estimate);
      process.stdout.write(`${text}\n`);
      return 0;
    }
    const publish = options.publish ? await publisherFor(pullRequest, options, signal) : null;
    let report = await reviewInMemory({
      settings,
      checkout,
      host,
      modelFor,
      signal,
      lintRuns,
      sandbox: sandboxIf(options.sandbox, repository),
      accepted: options.accept,
      onProgress: printProgress,
      onArtifact: artifacts === undefined ? undefined : (name, bytes) => writeArtifact(artifacts, name, bytes),
    });

    if (options.jury) {
      const { withJury } = await import("./jury-on-verdict");
      report = await withJury(report, { checkout, title, description }, options, settings.budget, signal);
    }
    process.stdout.write(
      format === "text"
        ? textReport(report)
        : await renderExport({ ...report, title, state: "finished", origin: null }, format),
    );
    await publish?.(report, checkout);
    return exitCodeFor(report.verdict, options.failOn);
  } finally {
    await close?.();
  }
}

async function publisherFor(
  target: ReviewedPull | undefined,
  options: PublishFlags,
  signal: AbortSignal,
): Promise<Publish> {
  if (!target)
    throw new AppError("invalid", "--publish needs a pull request: give its URL, owner/repo#12 or its number.");
  return (await import("./publish")).preparePublishing(target, options, signal);
}

function exitCodeFor(verdict: Verdict, failOn: ReviewOptions["failOn"]): number {
  if (verdict.incomplete) return 2;
  return isAtLeast(verdict.outcome, failOn) ? 1 : 0;
}
