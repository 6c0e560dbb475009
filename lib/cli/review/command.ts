import { InvalidArgumentError, type Command } from "commander";
import { runInterruptible } from "@/lib/cli/interruptible";
import { choiceOption, formatOption } from "@/lib/cli/options";
import { addSpendOptions } from "@/lib/cli/spend-options";
import { LEVELS } from "@/lib/review/levels";
import { loginsIn, notALogin } from "@/lib/review/publish/markers";
import { SELECTIONS } from "@/lib/review/publish/selection";
import { addAxisOptions } from "./axis-options";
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
    .addOption(choiceOption("--level <LEVEL>", "who reviews (default: the repository's level, else balanced)", LEVELS))
    .addOption(formatOption("markdown", "sarif"))
    .addOption(choiceOption("--fail-on <VERDICT>", "exit 1 at or above it", ["hold", "block"]).default("block"))
    .option("--estimate", "print what the review would spend, and ask no model")
    .option("--jury", "have a jury check the verdict; it advises, and changes neither verdict nor exit code")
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

function parseLogins(typed: string, earlier: string[] = []): string[] {
  const logins = loginsIn(typed);
  const [problem] = logins.flatMap((login) => notALogin(login) ?? []);
  if (problem) throw new InvalidArgumentError(problem);
  return [...earlier, ...logins];
}
