import { wordOverlap } from "@/lib/review/duplicates";
import { isLive, priorityRank, type Claim, type Filing, type Finding } from "@/lib/review/finding";
import { isOnEditedCode } from "@/lib/review/rereview/identity";
import type { JuryReport } from "./jury";

const PRIORITIES = { high: "P1", medium: "P2", low: "P3" } as const;
const SAME_WORDS = 0.85;
/** Enough on the line of a live finding, which goes on drawing a reader there. */
const LIKE_WORDS = 0.5;

/** A juror's issue as a finding would put it. */
export interface IssueStatement {
  claim: Claim;
  path: string | null;
  location: string;
}

/** @param paths the files of the change */
export function statementOf(
  { location, issue, severity, fix, raisedBy, alsoSaid }: JuryReport["issues"][number],
  jurors: number,
  paths: string[],
): IssueStatement {
  const claim: Claim = {
    kind: "recommendation",
    category: "correctness",
    priority: PRIORITIES[severity],
    title: issue.length > 200 ? `${issue.slice(0, 200).toWellFormed()}…` : issue,
    body: [issue, location && `Where: ${location}`, fix && `Direction of the fix: ${fix}`, ...alsoSaid]
      .filter(Boolean)
      .join("\n\n"),
    confidence: raisedBy.length / jurors,
  };
  const [path = null] = paths.filter((each) => location.includes(each)).sort((a, b) => b.length - a.length);
  return { claim, path, location };
}

/** Whether a finding, from whomever, already says this in the same place, and rates it no milder. */
export function isFiledAlready({ claim, path, location }: IssueStatement, findings: Finding[]): boolean {
  const line = lineIn(location);
  const says = (finding: Finding, filing: Filing): boolean => {
    if (filing.path !== path || priorityRank(filing.priority) > priorityRank(claim.priority)) return false;
    const start = filing.lines?.start ?? lineIn(/^Where: .*/m.exec(filing.body)?.[0] ?? "");
    const likeness = wordOverlap(filing.title, claim.title);
    if (line === null || start === null) return likeness >= SAME_WORDS;
    const onItsLines = start <= line && line <= (filing.lines?.end ?? start);
    return onItsLines && likeness >= (isLive(finding) ? LIKE_WORDS : SAME_WORDS);
  };
  return findings
    .filter((finding) => finding.status !== "resolved" && !isOnEditedCode(finding))
    .some((finding) => finding.filings.some((filing) => says(finding, filing)));
}

function lineIn(location: string): number | null {
  const digits = /:(\d+)/.exec(location)?.[1];
  return digits === undefined ? null : Number(digits);
}
