import { AppError } from "@/lib/app-error";
import { readText } from "@/lib/cli/read-text";
import { openSubject, type SubjectOptions } from "@/lib/cli/review/open-subject";
import { printProgress } from "@/lib/cli/review/progress";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { runJury, planSubject } from "@/lib/panels/jury";
import type { JuryResult } from "@/lib/review/panels/jury";
import { WHOLE_CHANGE } from "@/lib/review/panels/jury-subject";
import { juryMarkdown } from "@/lib/review/panels/panel-markdown";
import { openRepository, printPanelResult, runPanelLocally, type PanelSource } from "./run-locally";

export interface JuryOptions extends SubjectOptions, SpendOptions {
  plan?: string;
  format: "text" | "json";
}

const MAX_PLAN_MEGABYTES = 2;
const EXIT_CODES: Record<JuryResult, number> = { PASS: 0, PASS_WITH_NOTES: 0, CONDITIONAL: 1, FAIL: 1, INCOMPLETE: 2 };

/** Prints the report, and returns the exit code. */
export async function jury(pull: string | undefined, options: JuryOptions, signal: AbortSignal): Promise<number> {
  const { plan, repo, base, head } = options;
  if (plan !== undefined && (pull ?? base ?? head) !== undefined) {
    throw new AppError(
      "invalid",
      "A jury judges either a plan or a change. Give --plan alone, or a pull request or --base.",
    );
  }
  const subject = plan === undefined ? WHOLE_CHANGE : await planSubject(await readText(plan, MAX_PLAN_MEGABYTES));
  const source = await (plan === undefined ? openSubject(pull, options, signal) : openBesidePlan(repo));
  const result = await runPanelLocally(source, { ...options, signal, onProgress: printProgress }, (context) =>
    runJury(subject, context),
  );
  printPanelResult(result, options.format, juryMarkdown(result.report));
  return EXIT_CODES[result.report.result];
}

/** Without --repo, the current folder's repository, where it is in one. */
function openBesidePlan(repo: string | undefined): Promise<PanelSource> {
  if (repo) return openRepository(repo);
  return openRepository(".").catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    process.stderr.write("The current folder is no repository that can be read, so the jurors have only the plan.\n");
    return { checkout: null };
  });
}
