import type { Rule } from "@/lib/rules/rule-files";
import { clipToFit } from "./clip";

const PREAMBLE = `# The team's rules
These come from the base branch. Use them to judge the files that each governs. Much in them is written for those who edit the code, such as commands to run, and does not concern you. To read more of one, use read_file at base. A later rule wins over an earlier one.`;

/** The rules that govern any of `paths`. Past `maxCharacters` the longest are cut first, and the reviewer can read the rest. */
export function fitRules(rules: Rule[], paths: string[], maxCharacters: number): (Rule & { isCut: boolean })[] {
  const governing = rules.filter(({ appliesTo }) => paths.some(appliesTo));
  const texts = clipToFit(
    governing.map(({ text }) => text),
    maxCharacters,
  );
  return governing.map((rule, index) => ({ ...rule, text: texts[index] ?? "", isCut: texts[index] !== rule.text }));
}

export function describeRules(rules: Rule[], paths: string[], maxCharacters: number): string {
  const entries = fitRules(rules, paths, maxCharacters).map(
    ({ source, scope, text }) => `<rules from="${source}" for="${scope}">\n${text}\n</rules>`,
  );
  return entries.length > 0 ? [PREAMBLE, ...entries].join("\n\n") : "";
}
