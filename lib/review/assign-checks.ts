import { inBatches } from "./batches";
import { isLive, type Finding } from "./finding";
import type { ReviewerRole } from "./levels";

/** As many as one conversation can attend to. */
const FINDINGS_PER_CONVERSATION = 12;

export interface CheckAssignment {
  checker: ReviewerRole;
  findingIds: string[];
}

/** A P0 to P2 that an agent filed in this pass, and on which no peer has spoken. */
export function needsCheck(finding: Finding): boolean {
  return (
    isLive(finding) &&
    !finding.past &&
    finding.priority !== "P3" &&
    finding.bucket === "unconfirmed" &&
    finding.author.kind === "agent"
  );
}

/** Gives each finding to the least busy of the checkers who did not file it. With no such checker it goes to nobody. */
export function assignChecks(findings: Finding[], checkers: ReviewerRole[]): CheckAssignment[] {
  const loads = checkers.map((checker) => ({ checker, findingIds: [] as string[] }));
  for (const { id, filings } of findings) {
    const peers = loads.filter(
      ({ checker }) => !filings.some(({ author }) => author.kind === "agent" && author.name === checker),
    );
    peers.sort((a, b) => a.findingIds.length - b.findingIds.length)[0]?.findingIds.push(id);
  }
  return loads.flatMap(({ checker, findingIds }) =>
    inBatches(findingIds, FINDINGS_PER_CONVERSATION).map((batch) => ({ checker, findingIds: batch })),
  );
}
