import { loadCheckReports } from "@/lib/db/check-reports";
import type { Transaction } from "@/lib/db/client";
import { ledgerOfPass, loadAgentRuns } from "@/lib/db/pass-facts";
import { loadPassStatus } from "@/lib/db/pass-status";
import { assess, type Assessment } from "@/lib/review/assess";
import { findingWith, isLive, type Finding, type Ledger } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { isReviewing } from "@/lib/review/pass";
import { passPlanSchema } from "@/lib/review/plan";

export interface PresentReview {
  assessment: Assessment;
  /** Live findings that only a dry run has filed, or rated so. They are no part of the assessment. */
  dryRunOnly: Finding[];
  /** Another review of the commit is under way. What it has filed so far counts. */
  underWay: boolean;
}

/**
 * How a pass's commit stands now, which later passes on it may have changed. What was read and checked is that of the
 * latest with a verdict, and the findings are the latest of all. A later dry run counts only once a person has published it.
 */
export async function loadPresentReview(tx: Transaction, passId: string): Promise<PresentReview | null> {
  const { spaceId, headSha, baseRef, number } = await tx.pass.findUniqueOrThrow({
    where: { id: passId },
    select: { spaceId: true, headSha: true, baseRef: true, number: true },
  });
  const passes = await tx.pass.findMany({
    where: { spaceId, headSha, baseRef, number: { gte: number } },
    orderBy: { number: "asc" },
    select: { id: true, runId: true, publishState: true, plan: true, finalLedger: true },
  });
  const dryRuns = await tx.run.findMany({
    where: {
      id: { in: passes.slice(1).map(({ runId }) => runId) },
      dryRun: true,
      pass: { publications: { none: { writes: { some: { state: "sent" } } } } },
    },
    select: { id: true },
  });
  const isDry = ({ runId }: { runId: string }): boolean => dryRuns.some((dry) => dry.id === runId);
  const basis = passes.findLast((pass) => pass.publishState && !isDry(pass)) ?? passes[0];
  if (!basis?.plan) return null;

  let ledger = await ledgerOfPass(tx, basis);
  const dryIds = new Set<string>();
  for (const pass of passes.slice(passes.indexOf(basis) + 1)) {
    const later = await ledgerOfPass(tx, pass);
    const known = new Set(ledger.filings.map(({ id }) => id));
    const added = later.filings.filter(({ id }) => !known.has(id));
    for (const { id, author } of added) if (isDry(pass) && author.kind === "agent") dryIds.add(id);
    // Until a pass is opened, the earlier findings have no place in it.
    ledger = pass.plan ? later : { ...ledger, filings: [...ledger.filings, ...added] };
  }

  const plan = passPlanSchema.parse(basis.plan);
  const assessment = assess({
    plan,
    ledger: withoutDryRuns(ledger, dryIds),
    agentRuns: await loadAgentRuns(tx, basis.runId),
    reports: await loadCheckReports(tx, basis.id),
  });
  const latest = passes.slice(1).at(-1);
  const all = dryIds.size > 0 ? deriveFindings(ledger, plan.level).findings : [];
  return {
    assessment,
    dryRunOnly: all.filter((it) => isLive(it) && findingWith(assessment.findings, it.id)?.priority !== it.priority),
    underWay: latest !== undefined && isReviewing(await loadPassStatus(tx, latest)),
  };
}

/** A filing stays once someone else has taken it up: by filing the same, by confirming it or by editing it. */
function withoutDryRuns(ledger: Ledger, dryIds: Set<string>): Ledger {
  const takenUp = new Set([
    ...ledger.filings.map(({ id, mergedInto }) => (dryIds.has(id) ? null : mergedInto)),
    ...ledger.opinions.map((it) => (it.author.kind === "person" && it.stance === "confirm" ? it.filingId : null)),
  ]);
  return { ...ledger, filings: ledger.filings.filter(({ id, edit }) => !dryIds.has(id) || takenUp.has(id) || edit) };
}
