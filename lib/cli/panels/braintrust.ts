import { AppError } from "@/lib/app-error";
import { readText } from "@/lib/cli/read-text";
import { printProgress } from "@/lib/cli/review/progress";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { runBraintrust } from "@/lib/panels/braintrust";
import { readTranscript } from "@/lib/panels/transcripts/read-transcript";
import type { Transcript } from "@/lib/panels/transcripts/transcript";
import {
  braintrustOptionsSchema,
  DEFAULT_LENSES,
  isSameLens,
  parseLens,
  type BraintrustOptions,
} from "@/lib/review/panels/lenses";
import { braintrustMarkdown } from "@/lib/review/panels/panel-markdown";
import { openRepository, printPanelResult, runPanelLocally } from "./run-locally";

/** A log holds much that is no message, so it may be far larger than any context. */
const MAX_TRANSCRIPT_MEGABYTES = 100;

export interface BraintrustCommandOptions extends SpendOptions, Partial<Omit<BraintrustOptions, "lenses">> {
  lens?: string[];
  lensModel?: [lens: string, model: string][];
  repo?: string;
  format: "text" | "json";
}

export async function readTranscriptFile(file: string): Promise<Transcript> {
  return readTranscript(file, await readText(file, MAX_TRANSCRIPT_MEGABYTES));
}

/** Prints the report, and returns the exit code. */
export async function braintrust(
  file: string,
  options: BraintrustCommandOptions,
  signal: AbortSignal,
): Promise<number> {
  const chosen = choicesOf(options);
  const transcript = await readTranscriptFile(file);
  const result = await runPanelLocally(
    await openRepository(options.repo),
    { ...options, signal, onProgress: printProgress },
    (context) => runBraintrust(transcript, chosen, context),
  );
  printPanelResult(result, options.format, braintrustMarkdown(result.report));
  return result.report.incomplete ? 2 : 0;
}

function choicesOf({ lens, lensModel = [], ...options }: BraintrustCommandOptions): BraintrustOptions {
  const typed =
    lens?.flatMap((each) => (each.includes(":") ? each : each.split(","))) ?? DEFAULT_LENSES[options.depth ?? "light"];
  const lenses = typed
    .map(parseLens)
    .map((each) => ({ ...each, model: lensModel.find(([name]) => isSameLens(name, each.name))?.[1] }));
  const stray = lensModel.find(([name]) => !lenses.some((each) => isSameLens(name, each.name)));
  if (stray) throw new AppError("invalid", `--lens-model names ${stray[0]}, which is not among the lenses.`);
  const parsed = braintrustOptionsSchema.safeParse({ ...options, lenses });
  if (!parsed.success) throw new AppError("invalid", parsed.error.issues.map(({ message }) => message).join(" "));
  return parsed.data;
}
