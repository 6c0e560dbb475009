import type { Rule } from "@/lib/rules/rule-files";
import { clipToFit } from "./clip";

const PREAMBLE = `# The team's rules
These come from the base branch. Use them to judge the files that each governs. Much in them is written for those who edit the code, such as commands to run, and does not concern you. A later rule wins over an earlier one.`;

/** The rules that govern any of `paths`. Past `maxCharacters` the longest are cut first, and the reviewer can read the rest. */
export function describeRules(rules: Rule[], paths: string[], maxCharacters: number): string {
  const governing = rules.filter(({ appliesTo }) => paths.some(appliesTo));
  if (governing.length === 0) return "";
  const texts = clipToFit(
    governing.map(({ text }) => text),
    maxCharacters,
  );
  const entries = governing.map(
    ({ source, scope }, index) => `<rules from="${source}" for="${scope}">\n${texts[index]}\n</rules>`,
  );
  return [PREAMBLE, ...entries].join("\n\n");
}
