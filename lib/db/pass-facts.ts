import type { AgentRunRecord } from "@/lib/ports/store";
import { agentOutcomeSchema, assignmentSchema } from "@/lib/review/agent-run";
import { assess, type Assessment } from "@/lib/review/assess";
import { claimSchema, findingEditSchema, pastSchema, type Filing, type Fold, type Ledger } from "@/lib/review/finding";
import { ledgerSchema, linesSchema } from "@/lib/review/ledger-schema";
import { speakingThrough } from "@/lib/review/outside-agent";
import { hasVerdict } from "@/lib/review/pass";
import { passPlanSchema } from "@/lib/review/plan";
import { proofSchema } from "@/lib/review/replay/proof";
import { loadCheckReports } from "./check-reports";
import type { Transaction } from "./client";
import type { Prisma } from "./generated/client";
import { unreviewedFixes } from "./unreviewed-fixes";

const AUTHOR = { select: { id: true, kind: true, name: true } } as const;

/** Held until the transaction ends. Take it before changing anything that a verdict or a publication depends on. */
export async function lockSpace(tx: Transaction, spaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Space" WHERE id = ${spaceId} FOR NO KEY UPDATE`;
}

/** Oldest first. */
export async function loadFilings(tx: Transaction, where: Prisma.PlacementWhereInput): Promise<Filing[]> {
  const placements = await tx.placement.findMany({
    where,
    include: { finding: { include: { author: AUTHOR, foldedByRule: { select: { id: true, text: true } } } } },
    orderBy: [{ finding: { createdAt: "asc" } }, { findingId: "asc" }],
  });
  return placements.map(({ finding, path, side, startLine, endLine, originalCode, suggestedCode, past }) => {
    // Listed one by one: spreading them takes longer than the query.
    const { kind, priority, category, title, body, confidence } = claimSchema.parse(finding);
    return {
      kind,
      priority,
      category,
      title,
      body,
      confidence,
      id: finding.id,
      author: speakingThrough(finding.author, finding.viaToken),
      state: finding.state,
      dismissReason: finding.dismissReason ?? undefined,
      mergedInto: finding.mergedIntoId,
      edit: finding.edit === null ? null : findingEditSchema.parse(finding.edit),
      path,
      lines: side === null ? null : linesSchema.parse({ side, start: startLine, end: endLine }),
      originalCode,
      suggestedCode,
      past: past === null ? null : pastSchema.parse(past),
      fold: foldOfRow(finding),
      proof: finding.proof === null ? undefined : proofSchema.parse(finding.proof),
    };
  });
}

function foldOfRow(row: { foldedByRule: { id: string; text: string } | null; onUnchangedCode: boolean }): Fold | null {
  if (row.foldedByRule) return { by: "rule", ruleId: row.foldedByRule.id, text: row.foldedByRule.text };
  return row.onUnchangedCode ? { by: "unchanged_code" } : null;
}

async function withUnreviewedFixes(tx: Transaction, filings: Filing[]): Promise<Filing[]> {
  const resolvedIds = filings.filter(({ state }) => state === "resolved").map(({ id }) => id);
  if (resolvedIds.length === 0) return filings;
  const fixes = await unreviewedFixes(tx, { id: { in: resolvedIds } });
  const shas = new Map(fixes.map(({ findingId, check }) => [findingId, check.headSha]));
  return filings.map((filing) => (shas.has(filing.id) ? { ...filing, unreviewedFixSha: shas.get(filing.id) } : filing));
}

export async function loadLedger(tx: Transaction, passId: string): Promise<Ledger> {
  const filings = await withUnreviewedFixes(tx, await loadFilings(tx, { passId }));
  const opinions = await tx.opinion.findMany({
    where: { finding: { placements: { some: { passId } } } },
    include: { actor: AUTHOR },
    orderBy: { sequence: "asc" },
  });
  const rulings = await tx.ruling.findMany({
    where: { space: { passes: { some: { id: passId } } } },
    include: { actor: AUTHOR },
  });
  const decisions = await tx.decision.findMany({
    where: { space: { passes: { some: { id: passId } } } },
    orderBy: { key: "asc" },
  });
  return {
    filings,
    decisions: decisions.map(({ key, outcome, reason, by }) => ({ id: key, outcome, reason, by })),
    opinions: opinions.map(({ findingId, actor, viaToken, stance, reason }) => ({
      filingId: findingId,
      author: speakingThrough(actor, viaToken),
      stance,
      reason,
    })),
    rulings: rulings.map(({ key, sideId, actor }) => ({ key, sideId, by: actor })),
  };
}

/** Findings go on changing in later passes. This keeps them as they stood, for a pass that is being replaced. */
export async function freezeLedger(tx: Transaction, passId: string): Promise<void> {
  const ledger = JSON.stringify(await loadLedger(tx, passId));
  await tx.$executeRaw`UPDATE "Pass" SET "finalLedger" = ${ledger}::jsonb WHERE id = ${passId}`;
}

/** Oldest first. */
export async function loadAgentRuns(tx: Transaction, runId: string): Promise<AgentRunRecord[]> {
  const rows = await tx.agentRun.findMany({ where: { runId }, orderBy: [{ startedAt: "asc" }, { id: "asc" }] });
  return rows.map(
    ({ id, agent, attempt, model, turns, inputTokens, cachedTokens, cacheWriteTokens, outputTokens, ...json }) => ({
      ...{ id, agent, attempt, model, turns },
      assignment: assignmentSchema.parse(json.assignment),
      outcome: agentOutcomeSchema.nullable().parse(json.outcome),
      usage: { inputTokens, cachedTokens, cacheWriteTokens, outputTokens },
    }),
  );
}

/** Null until the pass has been opened. Its verdict counts only once `hasVerdict(status)`. */
export async function loadAssessment(tx: Transaction, passId: string): Promise<Assessment | null> {
  const pass = await tx.pass.findUniqueOrThrow({
    where: { id: passId },
    select: { plan: true, runId: true, finalLedger: true },
  });
  if (pass.plan === null) return null;
  return assess({
    plan: passPlanSchema.parse(pass.plan),
    ledger: pass.finalLedger ? ledgerSchema.parse(pass.finalLedger) : await loadLedger(tx, passId),
    agentRuns: await loadAgentRuns(tx, pass.runId),
    reports: await loadCheckReports(tx, passId),
  });
}

/** Brings the copy of the verdict that lists read up to date. Call it, under `lockSpace`, after any change to findings. */
export async function refreshVerdict(tx: Transaction, passId: string): Promise<void> {
  const { status } = await tx.pass.findUniqueOrThrow({ where: { id: passId }, select: { status: true } });
  const assessment = hasVerdict(status) ? await loadAssessment(tx, passId) : null;
  if (assessment)
    await tx.pass.update({ where: { id: passId }, data: { verdict: assessment.verdict }, select: { id: true } });
}
