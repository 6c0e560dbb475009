import type { Command } from "commander";
import { choiceOption } from "@/lib/cli/choice-option";
import { runInterruptible } from "@/lib/cli/interruptible";
import { LEVELS } from "@/lib/review/levels";
import type { ReviewOptions } from "./review";

const EXIT_CODES = `
Exit codes:
  0  the verdict is below --fail-on
  1  the verdict is at or above it
  2  bad usage, or an incomplete review (its report is still printed)`;

export function defineReviewCommand(program: Command): void {
  program
    .command("review")
    .description("review a pull request or a local branch, with no server or database")
    .argument("[PR]", "a URL, owner/repo#12 or a number; without one, the local repository")
    .option("--repo <DIR>", "the local repository (default: the current folder)")
    .option("--base <REF>", "the branch that the work started from (default: origin's default branch)")
    .option("--head <REF>", "the commit to review (default: HEAD and uncommitted work)")
    .addOption(choiceOption("--level <LEVEL>", "who reviews (default: balanced)", LEVELS))
    .addOption(choiceOption("--format <FORMAT>", "of the report on stdout", ["text", "json"]).default("text"))
    .addOption(choiceOption("--fail-on <VERDICT>", "exit 1 at or above it", ["hold", "block"]).default("block"))
    .addHelpText("after", EXIT_CODES)
    .action((pull: string | undefined, options: ReviewOptions) =>
      runInterruptible(async (signal) => (await import("./review")).review(pull, options, signal)),
    );
}
