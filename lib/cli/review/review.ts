import { AppError } from "@/lib/app-error";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { reviewInMemory } from "@/lib/engine/review-in-memory";
import { modelConfigFromEnvironment } from "@/lib/model/config";
import { connectModel, NO_MODEL_NAME } from "@/lib/model/connect-model";
import type { AgentModel } from "@/lib/ports/ports";
import { DEFAULT_GATES } from "@/lib/review/axes/axis";
import { describeEstimate } from "@/lib/review/cost/estimate";
import { priceOf, type PriceTable } from "@/lib/review/cost/prices";
import { DEFAULT_LEVEL, type Level } from "@/lib/review/levels";
import type { PublishOptions } from "@/lib/review/publish/selection";
import { renderExport, type FileFormat } from "@/lib/review/report/render-export";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { isAtLeast, type Verdict } from "@/lib/review/verdict";
import { planReview } from "@/lib/steps/plan-review";
import { readSarif, sandboxIf, writeArtifact } from "./axis-inputs";
import type { AxisOptions } from "./axis-options";
import { printProgress } from "./progress";
import type { Publish, ReviewedPull } from "./publish/publish";
import { readPrices } from "./read-prices";
import { openSubject, type SubjectOptions } from "./subject";
import { textReport } from "./text-report";

export interface ReviewOptions extends SubjectOptions, PublishOptions, AxisOptions {
  publish?: boolean;
  level?: Level;
  format: "text" | FileFormat;
  failOn: "hold" | "block";
  language?: string;
  estimate?: boolean;
  maxTokens?: number;
  maxCost?: number;
  prices?: string;
}

const NO_MODEL =
  "No model is set. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another endpoint, and optionally OPENAI_MODEL.";

/** Prints the report, and returns the exit code. */
export async function review(pull: string | undefined, options: ReviewOptions, signal: AbortSignal): Promise<number> {
  const { format, artifacts } = options;
  if (options.estimate && format !== "text" && format !== "json") {
    throw new AppError("invalid", `An estimate has no ${format} form. Use --format text or json with --estimate.`);
  }
  const [limits, prices] = [limitsFromEnvironment(), await readPrices(options.prices)];
  const lintRuns = (await Promise.all(options.sarif?.map(readSarif) ?? [])).flat();
  const model = modelFromEnvironment();
  if (options.maxCost !== undefined) requirePrice(await model, prices);

  const { checkout, repository, host, title, description, pullRequest, close } = await openSubject(
    pull,
    options,
    signal,
  );
  try {
    const settings = runSettingsSchema.parse({
      ...{ title, description, limits, prices },
      level: options.level ?? DEFAULT_LEVEL,
      levelWasChosen: options.level !== undefined,
      gates: options.gate ?? DEFAULT_GATES,
      gatesWereChosen: options.gate !== undefined,
      language: options.language,
      budget: { tokens: options.maxTokens, cost: options.maxCost },
    });
    const modelFor = (): Promise<AgentModel> => model;
    if (options.estimate) {
      const { estimate } = await planReview(checkout, settings, modelFor);
      const text = format === "json" ? JSON.stringify({ version: 1, estimate }, null, 2) : describeEstimate(estimate);
      process.stdout.write(`${text}\n`);
      return 0;
    }
    const publish = options.publish ? await publisherFor(pullRequest, options, signal) : null;
    const report = await reviewInMemory({
      ...{ settings, checkout, host, modelFor, signal, lintRuns },
      sandbox: sandboxIf(options.sandbox, repository),
      accepted: options.accept,
      onProgress: printProgress,
      onArtifact: artifacts === undefined ? undefined : (name, bytes) => writeArtifact(artifacts, name, bytes),
    });
    process.stdout.write(
      format === "text"
        ? textReport(report)
        : await renderExport({ ...report, title, state: "finished", origin: null }, format),
    );
    await publish?.(report);
    return exitCodeFor(report.verdict, options.failOn);
  } finally {
    await close?.();
  }
}

export function modelFromEnvironment(): Promise<AgentModel> {
  const config = modelConfigFromEnvironment(process.env);
  return connectModel(async () => {
    if (!config) throw new AppError("not_configured", NO_MODEL);
    return config;
  });
}

async function publisherFor(
  target: ReviewedPull | undefined,
  options: PublishOptions,
  signal: AbortSignal,
): Promise<Publish> {
  if (!target)
    throw new AppError("invalid", "--publish needs a pull request: give its URL, owner/repo#12 or its number.");
  return (await import("./publish/publish")).preparePublishing(target, options, signal);
}

/** A limit that cannot be kept must not be passed over in silence. */
function requirePrice({ model }: AgentModel, prices: PriceTable): void {
  if (model.name === NO_MODEL_NAME || priceOf(prices, model.name)) return;
  throw new AppError(
    "invalid",
    `--max-cost needs a price for ${model.name}. Give one with --prices FILE, or use --max-tokens.`,
  );
}

function exitCodeFor(verdict: Verdict, failOn: ReviewOptions["failOn"]): number {
  if (verdict.incomplete) return 2;
  return isAtLeast(verdict.outcome, failOn) ? 1 : 0;
}
