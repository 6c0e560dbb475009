import { InvalidArgumentError, type Command } from "commander";
import { runInterruptible } from "@/lib/cli/interruptible";
import { choiceOption, collect, formatOption } from "@/lib/cli/options";
import { addSpendOptions } from "@/lib/cli/spend-options";
import { LEVELS } from "@/lib/review/levels";
import { loginsIn, notALogin } from "@/lib/review/publish/markers";
import { SELECTIONS } from "@/lib/review/publish/selection";
import { addAxisOptions } from "./axis-options";
import type { DismissOptions } from "./memory/dismiss";
import type { ReviewOptions } from "./review";

const EXIT_CODES = `
Exit codes:
  0  the verdict is below --fail-on
  1  the verdict is at or above it
  2  bad usage, or an incomplete review (its report is still printed)`;

export function defineReviewCommand(program: Command): void {
  const command = program
    .command("review")
    .description("review a pull request or a local branch, with no server or database")
    .argument("[PR]", "a URL, owner/repo#12 or a number; without one, the local repository")
    .option("--repo <DIR>", "the local repository (default: the current folder)")
    .option("--base <REF>", "the branch that the work started from (default: its upstream, else the default branch)")
    .option("--head <REF>", "the commit to review (default: HEAD and uncommitted work)")
    .option("--staged", "review exactly what is staged, against HEAD unless --base is given")
    .option("--fresh", "forget this branch's last review and its dismissals, and start over")
    .addOption(choiceOption("--level <LEVEL>", "who reviews (default: the repository's level, else balanced)", LEVELS))
    .addOption(formatOption("markdown", "sarif", "prompt"))
    .addOption(choiceOption("--fail-on <VERDICT>", "exit 1 at or above it", ["hold", "block"]).default("block"))
    .option("--estimate", "print what the review would spend, and ask no model")
    .option("--jury", "have a jury check the verdict; it advises, and changes neither verdict nor exit code")
    .option("--prove", "write a test for each bug and run it in the sandbox")
    .option("--fix", "write a patch for each bug, show it, and ask before it touches the work tree")
    .option("--yes", "with --fix, apply each patch unasked, unless its tests fail or a second agent objects")
    .option("--finding <ID|FILE>", "prove or fix only this finding, or those in this file; repeatable", collect)
    .option("--publish", "post the review on the pull request, without what was posted before")
    .addOption(
      choiceOption("--selection <WHICH>", "the findings that --publish posts", SELECTIONS).default("consensus"),
    )
    .option("--approve-on-ship", "with --publish, approve on Ship instead of commenting")
    .option("--trust <LOGINS>", "with --publish, who else posts Control Center reviews, such as your App", parseLogins);
  addAxisOptions(addSpendOptions(command))
    .addHelpText("after", EXIT_CODES)
    .action((pull: string | undefined, options: ReviewOptions) =>
      runInterruptible(async (signal) => (await import("./review")).review(pull, options, signal)),
    );
}

export function defineDismissCommand(program: Command): void {
  program
    .command("dismiss")
    .description("keep a finding of a local review out of the branch's later reviews")
    .argument("<ID...>", "as the report shows it")
    .option("--reason <TEXT>", "shown beside it in later reports")
    .option("--undo", "take the dismissal back")
    .option("--repo <DIR>", "the local repository (default: the current folder)")
    .action(async (ids: string[], options: DismissOptions) => (await import("./memory/dismiss")).dismiss(ids, options));
}

function parseLogins(typed: string, earlier: string[] = []): string[] {
  const logins = loginsIn(typed);
  const [problem] = logins.flatMap((login) => notALogin(login) ?? []);
  if (problem) throw new InvalidArgumentError(problem);
  return [...earlier, ...logins];
}
