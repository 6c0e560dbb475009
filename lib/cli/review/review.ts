import { AppError } from "@/lib/app-error";
import { allowanceOf, modelFromEnvironment } from "@/lib/cli/allowance";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { runInMemory } from "@/lib/engine/review-in-memory";
import type { AgentModel } from "@/lib/ports/ports";
import { DEFAULT_GATES } from "@/lib/review/axes/axis";
import { describeEstimate } from "@/lib/review/cost/estimate";
import { DEFAULT_LEVEL, type Level } from "@/lib/review/levels";
import { agentPrompt } from "@/lib/review/report/agent-prompt";
import type { ExportedReview } from "@/lib/review/report/exported-review";
import { renderExport, type FileFormat } from "@/lib/review/report/render-export";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { isAtLeast, type Verdict } from "@/lib/review/verdict";
import { comparePasses } from "@/lib/steps/compare-passes";
import { planReview } from "@/lib/steps/plan-review";
import { readSarif, sandboxIf, writeArtifact } from "./axis-inputs";
import type { AxisOptions } from "./axis-options";
import { namedFindings } from "./finding-names";
import { BranchMemory, isInCi } from "./memory/branch-memory";
import { offerFixes, workTreeOf, type OfferOptions } from "./offer-fixes";
import { openSubject, type SubjectOptions } from "./open-subject";
import { printProgress, say } from "./progress";
import type { Publish, PublishFlags, ReviewedPull } from "./publish";
import { textReport } from "./text-report";

export interface ReviewOptions extends SubjectOptions, PublishFlags, AxisOptions, SpendOptions, OfferOptions {
  publish?: boolean;
  level?: Level;
  format: "text" | "prompt" | FileFormat;
  failOn: "hold" | "block";
  estimate?: boolean;
  jury?: boolean;
  fresh?: boolean;
  prove?: boolean;
  fix?: boolean;
  finding?: string[];
}

/** Prints the report, and returns the exit code. */
export async function review(pull: string | undefined, typed: ReviewOptions, signal: AbortSignal): Promise<number> {
  checkUsage(typed);
  const options = { ...typed, sandbox: typed.sandbox || typed.prove || typed.fix };
  const { format, artifacts } = options;
  const lintRuns = (await Promise.all(options.sarif?.map(readSarif) ?? [])).flat();
  const model = modelFromEnvironment();
  const allowance = await allowanceOf(options, model);

  const subject = await openSubject(pull, options, signal);
  const { checkout, repository, local, host, title, description, pullRequest } = subject;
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
    const inputs = { settings, checkout, modelFor, lintRuns, signal, sandbox: sandboxIf(options.sandbox, repository) };
    // Only a local branch is remembered, and that cannot be published.
    const memory = local && !isInCi() ? await BranchMemory.open(local, inputs, options) : null;
    const earlier = memory?.earlier;
    if (options.estimate) {
      const { estimate } = await planReview(
        checkout,
        settings,
        modelFor,
        earlier && (await comparePasses(earlier, checkout)),
      );
      const text = format === "json" ? JSON.stringify({ version: 1, estimate }, null, 2) : describeEstimate(estimate);
      process.stdout.write(`${text}\n`);
      return 0;
    }
    const publish = options.publish ? await publisherFor(pullRequest, options, signal) : null;
    const isNamed = await namedFindings(options.finding, checkout, earlier?.filings ?? []);
    const followThrough =
      (options.prove || options.fix) &&
      (await (await import("./follow-through")).prepare({ ...inputs, isNamed }, options));
    const workTree = options.fix ? await workTreeOf(subject, options) : null;

    const finished = await runInMemory({
      ...inputs,
      host,
      earlier,
      accepted: options.accept,
      onProgress: printProgress,
      onArtifact: artifacts === undefined ? undefined : (name, bytes) => writeArtifact(artifacts, name, bytes),
    });
    await memory?.keep(finished);
    const {
      agentRuns,
      fixes,
      notes = [],
    } = followThrough ? await followThrough(finished, async () => memory?.keep(finished)) : {};
    let report = await finished.report(agentRuns);
    report = { ...report, fixes, notes: [...report.notes, ...notes] };
    if (memory) report = await memory.addTo(report, finished);
    if (options.jury) {
      const { withJury } = await import("./jury-on-verdict");
      report = await withJury(report, { checkout, title, description }, options, settings.budget, signal);
    }
    process.stdout.write(await render({ ...report, title, state: "finished", origin: null }, format));
    // A prompt has no place for them.
    if (format === "prompt") report.notes.forEach(say);
    await offerFixes(fixes ?? [], checkout, workTree, options, signal);
    await publish?.(report, checkout);
    return exitCodeFor(report.verdict, options.failOn);
  } finally {
    await subject.close?.();
  }
}

function checkUsage({ estimate, format, prove, fix, yes, finding }: ReviewOptions): void {
  const [mistake] = [
    estimate &&
      format !== "text" &&
      format !== "json" &&
      `An estimate has no ${format} form. Use --format text or json with --estimate.`,
    estimate && (prove || fix) && "An estimate covers the review alone. Leave out --prove and --fix.",
    yes && !fix && "--yes answers the questions of --fix. Add that, or leave it out.",
    finding && !prove && !fix && "--finding names what to prove or fix. Add --prove or --fix.",
  ].filter((it) => typeof it === "string");
  if (mistake) throw new AppError("invalid", mistake);
}

async function render(review: ExportedReview, format: ReviewOptions["format"]): Promise<string> {
  if (format === "text") return textReport(review);
  return format === "prompt" ? agentPrompt(review) : renderExport(review, format);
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
