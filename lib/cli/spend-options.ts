import { InvalidArgumentError, type Command } from "commander";

export interface SpendOptions {
  language?: string;
  maxTokens?: number;
  maxCost?: number;
  prices?: string;
}

function parseLanguage(typed: string): string {
  if (/^.{1,60}$/.test(typed.trim())) return typed.trim();
  throw new InvalidArgumentError("Name a language, such as Japanese.");
}

function parseCount(typed: string): number {
  if (/^[1-9]\d{0,2}([,_]?\d{3}){0,4}$|^[1-9]\d{0,14}$/.test(typed)) return Number(typed.replace(/[,_]/g, ""));
  throw new InvalidArgumentError("Give a whole number, such as 500000.");
}

function parseDollars(typed: string): number {
  const dollars = /^\$?\d*\.?\d+$/.test(typed) ? Number(typed.replace("$", "")) : 0;
  if (dollars > 0) return dollars;
  throw new InvalidArgumentError("Give an amount of dollars above zero, such as 2.50.");
}

/** The options of every command that asks a model. */
export function addSpendOptions(command: Command): Command {
  return command
    .option("--language <NAME>", "the language that agents write in (default: English)", parseLanguage)
    .option("--max-tokens <COUNT>", "stop at this many tokens, cached ones aside (default: 10,000,000)", parseCount)
    .option("--max-cost <DOLLARS>", "stop at this cost", parseDollars)
    .option("--prices <FILE>", "JSON prices to lay over the built-in ones");
}
