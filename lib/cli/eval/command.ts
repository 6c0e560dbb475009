import type { Command } from "commander";
import { runInterruptible } from "@/lib/cli/interruptible";
import { choiceOption, collect, formatOption, wholeNumber } from "@/lib/cli/options";
import { DEFAULT_LEVEL, LEVELS } from "@/lib/review/levels";
import type { EvalOptions } from "./evaluate";

const HELP = `
A SPEC is a comma-separated list of model=, effort=, base-url=, key-env=, api= and context-tokens=.
A set-up may add level=, and the word baseline for one diff-only prompt. The rest comes from the environment.

Example:
  control-center eval cases.json --clones ~/src --setup level=light --setup baseline --out results

Exit codes:
  0  every case was run
  2  bad usage, an incomplete review or a failed judge (the report is still printed)`;

export function defineEvalCommand(program: Command): void {
  program
    .command("eval")
    .description("measure the reviewer on changes whose bugs are known")
    .argument("<CASES>", "a JSON file of cases")
    .option("--case <ID>", "run only this case (repeatable)", collect)
    .option("--set <NAME>", "run only the cases of this set")
    .option("--clones <DIR>", "a folder of clones; a repository that is not there is fetched from GitHub")
    .addOption(choiceOption("--level <LEVEL>", "for a set-up that names none", LEVELS).default(DEFAULT_LEVEL))
    .option("--setup <SPEC>", "what reviews; give two to compare them", collect)
    .option("--judge <SPEC>", "the model that matches findings to labels (default: the environment's)")
    .option("--no-judge", "only review, and store the reviews in --out")
    .option("--out <DIR>", "store each result here, and reuse those that are there")
    .option("--parallel <N>", "reviews under way at once", wholeNumber(1, 999_999), 1)
    .addOption(formatOption())
    .addHelpText("after", HELP)
    .action((file: string, options: EvalOptions) =>
      runInterruptible(async (signal) => (await import("./evaluate")).evaluate(file, options, signal)),
    );
}
