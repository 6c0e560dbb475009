import { AppError } from "@/lib/app-error";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { reviewInMemory } from "@/lib/engine/review-in-memory";
import { connectModel } from "@/lib/model/connect-model";
import { modelConfigFromEnvironment } from "@/lib/model/config";
import { DEFAULT_LEVEL, type Level } from "@/lib/review/levels";
import { jsonReport } from "@/lib/review/report/json-report";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { isAtLeast, type Verdict } from "@/lib/review/verdict";
import { printProgress } from "./progress";
import { openSubject, type SubjectOptions } from "./subject";
import { textReport } from "./text-report";

export interface ReviewOptions extends SubjectOptions {
  level?: Level;
  format: "text" | "json";
  failOn: "hold" | "block";
}

const NO_MODEL =
  "No model is set. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another endpoint, and optionally OPENAI_MODEL.";

function exitCodeFor(verdict: Verdict, failOn: ReviewOptions["failOn"]): number {
  if (verdict.incomplete) return 2;
  return isAtLeast(verdict.outcome, failOn) ? 1 : 0;
}

/** Prints the report, and returns the exit code. */
export async function review(pull: string | undefined, options: ReviewOptions, signal: AbortSignal): Promise<number> {
  const limits = limitsFromEnvironment();
  const config = modelConfigFromEnvironment(process.env);
  const model = connectModel(async () => {
    if (!config) throw new AppError("not_configured", NO_MODEL);
    return config;
  });
  const { checkout, title, description, close } = await openSubject(pull, options, signal);
  try {
    const settings = runSettingsSchema.parse({ level: options.level ?? DEFAULT_LEVEL, title, description, limits });
    const report = await reviewInMemory({
      settings,
      checkout,
      modelFor: () => model,
      signal,
      onProgress: printProgress,
    });
    process.stdout.write(
      options.format === "json" ? `${JSON.stringify(jsonReport(report), null, 2)}\n` : textReport(report),
    );
    return exitCodeFor(report.verdict, options.failOn);
  } finally {
    await close?.();
  }
}
