import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { AppError, messageOf } from "@/lib/app-error";
import { withCaseCheckout } from "@/lib/eval/case-checkout";
import { connectModel } from "@/lib/model/connect-model";
import { plainLine } from "@/lib/review/report/plain";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { parseCases, selectCases } from "@/lib/eval/cases";
import { ResultFolder } from "@/lib/eval/result-folder";
import { runCases } from "@/lib/eval/run-cases";
import { summarize } from "@/lib/eval/summary";
import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";
import type { Level } from "@/lib/review/levels";
import { redact } from "@/lib/secrets/redact";
import { decodeText } from "@/lib/util/decode-text";
import { jsonSummary } from "./json-summary";
import { readJudge, readSetups, type NamedModel } from "./setups";
import { textSummary } from "./text-summary";

export interface EvalOptions {
  case?: string[];
  set?: string;
  clones?: string;
  level: Level;
  setup?: string[];
  judge?: string | false;
  out?: string;
  parallel: number;
  format: "text" | "json";
}

/** Prints the report, and returns the exit code. */
export async function evaluate(file: string, options: EvalOptions, signal: AbortSignal): Promise<number> {
  const json = await readFile(file)
    .then(decodeText)
    .catch((error: unknown) => {
      throw new AppError("invalid", `The cases file ${file} cannot be read: ${messageOf(error)}`);
    });
  const cases = selectCases(parseCases(json, file), { ids: options.case, set: options.set });
  if (options.clones !== undefined && !statSync(options.clones, { throwIfNoEntry: false })?.isDirectory()) {
    throw new AppError("invalid", `${options.clones} is not a folder. Give --clones the folder that holds the clones.`);
  }
  if (options.judge === false && options.out === undefined) {
    throw new AppError("invalid", "--no-judge keeps the reviews for a later run to judge. Say where, with --out.");
  }
  const setups = await readSetups(options.setup ?? [], options.level, process.env);
  const judge = options.judge === false ? null : await readJudge(options.judge ?? "", process.env);

  const sources = { clonesDir: options.clones, gitHub: gitHubConfigFromEnvironment(process.env) };
  const limits = limitsFromEnvironment();

  const trials = await runCases<NamedModel>({
    cases,
    setups,
    judge,
    results: options.out === undefined ? null : await ResultFolder.open(options.out),
    async withCase(testCase, { config }, work) {
      const [title, model] = await Promise.all([redact(testCase.title), connectModel(async () => config)]);
      return withCaseCheckout(testCase, sources, (checkout) => work({ checkout, title, model, limits, signal }));
    },
    parallel: options.parallel,
    signal,
    onProgress(testCase, setup, news) {
      const subject = setups.length > 1 ? `${testCase.id} (${setup.name})` : testCase.id;
      process.stderr.write(`[${cases.indexOf(testCase) + 1}/${cases.length}] ${plainLine(`${subject}: ${news}`)}\n`);
    },
  });
  const summary = summarize(trials, judge?.name ?? null);
  process.stdout.write(options.format === "json" ? jsonSummary(summary) : textSummary(summary));
  return summary.incomplete ? 2 : 0;
}
