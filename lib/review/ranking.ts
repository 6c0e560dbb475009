import { isLive, isSerious, type Finding, type Rating } from "./finding";
import type { Level } from "./levels";

/** Every P0 is up front beside these. */
export const MOST_UP_FRONT: Record<Level, number> = { light: 3, balanced: 6, thorough: 10 };

/** Decides for a finding that the lead has not ranked. */
export function isWorthAComment(rating: Rating, level: Level): boolean {
  if (isSerious(rating)) return true;
  if (level === "light") return false;
  return level === "thorough" ? rating.confidence >= 0.5 : rating.priority === "P2" && rating.confidence >= 0.7;
}

/**
 * Puts findings in the order in which people see them, and says which are up front. The order does not depend on what is
 * closed, so triage moves nothing. A finding whose `upFront` stays as it was stays the same object.
 *
 * @param findings worst first, which decides wherever the lead has not
 */
export function rankFindings(findings: Finding[], level: Level): Finding[] {
  let room = MOST_UP_FRONT[level];
  return findings
    .map((finding) => ({ finding, wanted: isWanted(finding, level), tier: tierOf(finding) }))
    .sort(
      (a, b) => Number(b.wanted) - Number(a.wanted) || a.tier - b.tier || positionOf(a.finding) - positionOf(b.finding),
    )
    .map(({ finding, wanted }) => {
      const upFront = wanted && (finding.priority === "P0" || room > 0);
      if (upFront && isLive(finding) && finding.priority !== "P0") room--;
      return finding.upFront === upFront ? finding : { ...finding, upFront };
    });
}

function isWanted(finding: Finding, level: Level): boolean {
  if (finding.priority === "P0") return true;
  if (finding.fold || finding.kind === "ticket" || finding.bucket === "disputed") return false;
  return finding.leadRank?.chosen ?? isWorthAComment(finding, level);
}

/** A P1 that the lead never saw, such as a person's, must not be crowded out by those that it ranked. */
function tierOf({ priority, leadRank }: Finding): number {
  if (priority === "P0") return 0;
  if (leadRank) return 2;
  return priority === "P1" ? 1 : 3;
}

function positionOf({ leadRank }: Finding): number {
  return leadRank?.position ?? -1;
}

/** By id, from 1. A finding that is closed has none. */
export function ranksOf(findings: Finding[]): Map<string, number> {
  return new Map(findings.filter(isLive).map(({ id }, index) => [id, index + 1]));
}
