import { InvalidArgumentError, type Command } from "commander";
import { collect } from "@/lib/cli/options";
import type { Acceptance } from "@/lib/review/axes/accept";
import { DEFAULT_GATES, GATES, type Gate } from "@/lib/review/axes/axis";

export interface AxisOptions {
  gate?: Gate[];
  accept?: Acceptance[];
  sarif?: string[];
  sandbox?: boolean;
  artifacts?: string;
}

function parseGates(typed: string, earlier: Gate[] = []): Gate[] {
  const names = typed
    .toLowerCase()
    .replaceAll("-", "_")
    .split(/[\s,]+/)
    .filter(Boolean);
  const unknown = names.find((name) => ![...GATES, "coverage", "none"].includes(name));
  if (unknown === undefined && names.length > 0) return GATES.filter((gate) => [...earlier, ...names].includes(gate));
  throw new InvalidArgumentError(`The axes are ${GATES.join(", ")}. Use none to gate on coverage alone.`);
}

function parseAcceptance(typed: string, earlier: Acceptance[] = []): Acceptance[] {
  const [ids = "", ...reason] = typed.split("=");
  const named = ids
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (named.length === 0) throw new InvalidArgumentError("Give an id that a report printed.");
  if (named.includes("coverage")) throw new InvalidArgumentError("Coverage cannot be waived.");
  return [...earlier, ...named.map((id) => ({ id, reason: reason.join("=").trim() || null }))];
}

export function addAxisOptions(command: Command): Command {
  return command
    .option(
      "--gate <AXES>",
      `the axes that gate beside coverage, or none (default: ${DEFAULT_GATES.join(",")})`,
      parseGates,
    )
    .option("--accept <ID[=REASON]>", "approve a change or waive a gap by its printed id; repeatable", parseAcceptance)
    .option("--sarif <FILE>", "a linter's results, kept to changed lines; repeatable", collect)
    .option("--sandbox", "run the repository's setup and render commands, in bubblewrap")
    .option("--artifacts <DIR>", "save the images of visual changes there");
}
