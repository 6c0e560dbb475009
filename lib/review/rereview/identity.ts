import { sameDefect, wordOverlap } from "@/lib/review/duplicates";
import {
  isLive,
  isSerious,
  overlaps,
  priorityRank,
  type Claim,
  type Finding,
  type Place,
  type Statement,
} from "@/lib/review/finding";

/** The earlier finding that a new statement is about: one on the same code and of the same sort, in whatever words. */
export function findEarlier(statement: Statement, earlier: Finding[]): Finding | undefined {
  const sameLines = ({ lines }: Place): boolean =>
    lines?.start === statement.lines?.start && lines?.end === statement.lines?.end;
  const scoreOf = (filing: Statement): number => {
    const lostItsLines =
      filing.path === statement.path && !filing.lines && wordOverlap(filing.title, statement.title) === 1;
    if (lostItsLines || sameDefect(filing, statement)) return 10;
    const alike = filing.category === statement.category || (sameLines(filing) && filing.kind === statement.kind);
    if (!overlaps(filing, statement) || !alike) return 0;
    return (
      1 +
      Number(sameLines(filing)) +
      Number(filing.category === statement.category) +
      wordOverlap(filing.title, statement.title)
    );
  };
  const scored = earlier.map((finding) => ({ finding, score: Math.max(...finding.filings.map(scoreOf)) }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.finding;
}

export function isWorseAndSerious(statement: Claim, finding: Finding): boolean {
  const worstSoFar = Math.min(...[finding, ...finding.filings].map(({ priority }) => priorityRank(priority)));
  return isSerious(statement) && priorityRank(statement.priority) < worstSoFar;
}

/** What finding an earlier defect again does to it. */
export function effectOfRepeat(statement: Claim, finding: Finding): "keep" | "reopen" | "stay_dismissed" {
  if (isLive(finding)) return "keep";
  if (finding.status === "resolved") return "reopen";
  return finding.past?.codeChanged && isWorseAndSerious(statement, finding) ? "reopen" : "stay_dismissed";
}

/** Every live P0 and P1 of an earlier pass, and any other whose code changed, until it has been checked at this commit. */
export function awaitsRecheck(finding: Finding, headSha: string): boolean {
  const { past } = finding;
  return isLive(finding) && past != null && past.check?.headSha !== headSha && (isSerious(finding) || past.codeChanged);
}
