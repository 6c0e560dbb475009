import { InvalidArgumentError, type Command } from "commander";
import { runInterruptible } from "@/lib/cli/interruptible";
import { choiceOption, collect, formatOption } from "@/lib/cli/options";
import { addSpendOptions } from "@/lib/cli/spend-options";
import { DEPTHS } from "@/lib/review/panels/lenses";
import type { BraintrustCommandOptions } from "./braintrust";
import type { JuryOptions } from "./jury";

const JURY_EXIT_CODES = `
Exit codes:
  0  PASS, or PASS with notes
  1  CONDITIONAL or FAIL
  2  INCOMPLETE, or bad usage`;

const BRAINTRUST_HELP = `
The lenses: consistency, failure-modes, feasibility, operations, alternatives.

Exit codes:
  0  the report is whole
  2  a part of the panel failed (the report is still printed), or bad usage`;

function parseLensModel(typed: string, earlier: [string, string][] = []): [string, string][] {
  const [, lens, model] = /^(.+?)=(.+)$/.exec(typed) ?? [];
  if (!lens || !model) throw new InvalidArgumentError("Give it as LENS=MODEL.");
  return [...earlier, [lens, model]];
}

export function definePanelCommands(program: Command): void {
  const jury = program
    .command("jury")
    .description("have three jurors vote on a change or a plan, with no server or database")
    .argument("[PR]", "a URL, owner/repo#12 or a number; without one, the local repository")
    .option("--plan <FILE>", "judge this Markdown plan; the jurors can read the repository")
    .option("--repo <DIR>", "the local repository (default: the current folder)")
    .option("--base <REF>", "the branch that the work started from (default: its upstream, else the default branch)")
    .option("--head <REF>", "the commit to judge (default: HEAD and uncommitted work)")
    .addOption(formatOption());
  addSpendOptions(jury)
    .addHelpText("after", JURY_EXIT_CODES)
    .action((pull: string | undefined, options: JuryOptions) =>
      runInterruptible(async (signal) => (await import("./jury")).jury(pull, options, signal)),
    );

  const braintrust = program
    .command("braintrust")
    .description("fork a conversation about a design, once per lens, and report what they find")
    .argument("<FILE>", "JSON chat messages, a Claude Code or Codex JSONL transcript, or a Markdown document")
    .option("--lens <LENS>", 'a lens of the menu, or "Name: its question"; up to five times', collect)
    .option("--lens-model <LENS=MODEL>", "give a lens to another model of the endpoint; repeatable", parseLensModel)
    .addOption(
      choiceOption("--depth <DEPTH>", "thorough has five lenses, and tries to refute the key items", DEPTHS).default(
        "light",
      ),
    )
    .option("--refute-first", "have each lens assume that the subject is flawed")
    .option("--advisor", "have an independent advisor check the synthesis")
    .option("--revise", "also write the subject anew, with the adopted changes")
    .option("--repo <DIR>", "a repository that the lenses can read")
    .addOption(formatOption());
  addSpendOptions(braintrust)
    .addHelpText("after", BRAINTRUST_HELP)
    .action((file: string, options: BraintrustCommandOptions) =>
      runInterruptible(async (signal) => (await import("./braintrust")).braintrust(file, options, signal)),
    );
}
