import { sameDefect, wordOverlap } from "@/lib/review/duplicates";
import {
  isLive,
  isSerious,
  overlaps,
  priorityRank,
  wasEdited,
  type Claim,
  type Filing,
  type Finding,
  type Statement,
} from "@/lib/review/finding";
import type { SinceEarlier } from "@/lib/review/plan";
import { NEIGHBOURING_LINES } from "./relocate";

/**
 * The earlier finding that a statement is about, where its author names none. Edited code may have a new defect that
 * looks just like the old one, so there nothing is inferred. Beside an edit the words must agree. Only on code that
 * stands as it stood is a statement of the same sort enough, in whatever words.
 */
export function findEarlier(statement: Statement, earlier: Finding[]): Finding | undefined {
  const scoreOf = (filing: Filing): number => {
    if (isRestated(filing, statement)) return 10;
    const sameLines = filing.lines?.start === statement.lines?.start && filing.lines?.end === statement.lines?.end;
    const sameCategory = filing.category === statement.category;
    const alike = sameCategory || (sameLines && filing.kind === statement.kind);
    if (!alike || filing.past?.edited === "beside" || !staysAt(filing, statement)) return 0;
    return 1 + Number(sameLines) + Number(sameCategory) + wordOverlap(filing.title, statement.title);
  };
  const scored = earlier
    .filter((finding) => !isOnEditedCode(finding))
    .map((finding) => ({ finding, score: Math.max(...finding.filings.map(scoreOf)) }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.finding;
}

/** Whether a statement says what this finding says, in nearly its words and of the very code that it was filed on. */
export function restates(statement: Statement, finding: Finding): boolean {
  return !isOnEditedCode(finding) && finding.filings.some((filing) => isRestated(filing, statement));
}

export function isOnEditedCode({ filings }: Finding): boolean {
  return filings.some(wasEdited);
}

function isRestated(filing: Filing, statement: Statement): boolean {
  return sameDefect(filing, statement) && (!filing.past || !filing.lines || staysAt(filing, statement));
}

/** A statement that reaches past a filing's neighbouring lines may take in an edit which the filing knows nothing of. */
function staysAt(filing: Filing, statement: Statement): boolean {
  if (!filing.lines || !statement.lines || !overlaps(filing, statement)) return false;
  return (
    Math.max(filing.lines.start - statement.lines.start, statement.lines.end - filing.lines.end) <= NEIGHBOURING_LINES
  );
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

/** The files that were touched before a pass, if it left a finding that it should have checked against them. */
export function uncheckedFiles(findings: Finding[], headSha: string, since: SinceEarlier | null): string[] {
  const owesCheck = findings.some((finding) => awaitsRecheck(finding, headSha) && finding.past?.foundAgain === "no");
  return owesCheck && since ? since.touched : [];
}
