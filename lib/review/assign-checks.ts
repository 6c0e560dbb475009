import { inBatches } from "@/lib/util/collections";
import { isLive, isSerious, type Finding } from "./finding";
import type { ReviewerRole } from "./levels";
import { isFiledBy } from "./triage";

/** As many as one conversation can attend to. */
const FINDINGS_PER_CONVERSATION = 12;

export interface CheckAssignment {
  checker: ReviewerRole;
  findingIds: string[];
}

/**
 * Of what agents filed in this pass and nobody has checked: each P0 and P1, since it decides the verdict, and what only one
 * reviewer filed, unless that is a ticket, or a P3 which is not up front.
 */
export function needsCheck(finding: Finding): boolean {
  if (!isLive(finding) || finding.past || finding.author.kind !== "agent" || checksOf(finding).length > 0) return false;
  if (isSerious(finding)) return true;
  return (
    finding.bucket === "unconfirmed" && finding.kind !== "ticket" && (finding.priority === "P2" || finding.upFront)
  );
}

/** What was said of it by those who did not file it. */
export function checksOf(finding: Finding): Finding["disputes"] {
  return [...finding.confirmations, ...finding.disputes].filter(({ author }) => !isFiledBy(finding, author));
}

/**
 * Gives each finding to a checker who did not file it, or to nobody if there is none. Every conversation pays for its own
 * briefs and tools, so the checker who may take the most goes first, and takes them all.
 */
export function assignChecks(findings: Finding[], checkers: ReviewerRole[]): CheckAssignment[] {
  const [best] = checkers
    .map((checker) => ({ checker, taken: findings.filter((finding) => !isFiledByRole(finding, checker)) }))
    .sort((a, b) => b.taken.length - a.taken.length);
  if (!best?.taken.length) return [];
  const { checker, taken } = best;
  return [
    ...inBatches(taken, FINDINGS_PER_CONVERSATION).map((batch) => ({ checker, findingIds: batch.map(({ id }) => id) })),
    ...assignChecks(
      findings.filter((finding) => isFiledByRole(finding, checker)),
      checkers,
    ),
  ];
}

function isFiledByRole({ filings }: Finding, role: ReviewerRole): boolean {
  return filings.some(({ author }) => author.kind === "agent" && author.name === role);
}
