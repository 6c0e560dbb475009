import { InvalidArgumentError, Option } from "commander";

/** An option with fixed values, in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (choices.includes(typed.toLowerCase())) return typed.toLowerCase();
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
  });
}
