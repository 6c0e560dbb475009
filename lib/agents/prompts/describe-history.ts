import { SHARED_BRIEFS } from "@/lib/agents/briefs";
import { isLive, type Finding } from "@/lib/review/finding";
import { MAX_RULE_CHARACTERS, governs, type LearnedRule } from "@/lib/review/learned-rule";
import type { SinceEarlier } from "@/lib/review/plan";
import { clip } from "./clip";
import { printablePath } from "./render-diff";
import { untrusted } from "./untrusted";

const MAX_EARLIER_FINDINGS = 60;
const MAX_WITHDRAWN_FILES = 30;
const MAX_LEARNED_RULES = 50;

/** How to treat a change that was reviewed before, and what was found in the files at hand. */
export function describeEarlierPass({ withdrawn }: SinceEarlier, findings: Finding[], paths: string[]): string {
  const shown = new Set(paths);
  const rows = findings
    .filter(({ path }) => path === null || shown.has(path))
    .slice(0, MAX_EARLIER_FINDINGS)
    .map(({ id, status, priority, path, lines, title, past }) => {
      const where = path === null ? "no file" : printablePath(path) + (lines ? `:${lines.start}` : "");
      // While its fix is in doubt it is listed as resolved, so that a reviewer who sees the defect again says so.
      const live = past?.fixOutdated && !past.check ? "resolved" : "open";
      return `${id} (${isLive({ status }) ? live : status}, ${priority}, ${where}) ${title}`;
    });
  const gone = withdrawn.slice(0, MAX_WITHDRAWN_FILES).map(printablePath).join("\n");
  return [
    `# Since the last review\n${SHARED_BRIEFS.rereview.trim()}`,
    rows.length > 0 ? untrusted("earlier findings", rows.join("\n")) : "There are no earlier findings in these files.",
    ...(gone ? [untrusted("files that the change no longer touches", gone)] : []),
  ].join("\n\n");
}

export function describeLearnedRules(rules: LearnedRule[], paths: string[]): string {
  const governing = rules.filter((rule) => paths.some((path) => governs(rule, path))).slice(0, MAX_LEARNED_RULES);
  if (governing.length === 0) return "";
  const rows = governing.map(
    ({ id, paths: scope, text }) => `- ${id} (${scope.join(", ") || "every file"}): ${clip(text, MAX_RULE_CHARACTERS)}`,
  );
  const howToUse =
    "The team wrote these when it dismissed findings. If a defect that you would file is one that a rule says to leave alone, " +
    "file it all the same and give that rule's id as `learned_rule`, so that it is folded away and the team can see the rule at work.";
  return `# Learned rules\n${howToUse}\n\n${rows.join("\n")}`;
}
