import { InvalidArgumentError, Option } from "commander";

/** An option with fixed values, in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (choices.includes(typed.toLowerCase())) return typed.toLowerCase();
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
  });
}

export function formatOption(...besideTextAndJson: string[]): Option {
  return choiceOption("--format <FORMAT>", "of the report on stdout", ["text", "json", ...besideTextAndJson]).default(
    "text",
  );
}

export function wholeNumber(least: number, most: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Use a whole number from ${least} to ${most}.`);
  };
}

/** The parser of an option that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
