import { z } from "zod";
import type { AgentRunRecord } from "@/lib/ports/store";
import { agentOutcomeSchema, assignmentSchema } from "@/lib/review/agent-run";
import { assess, type Assessment } from "@/lib/review/assess";
import { claimSchema, findingEditSchema, type Filing, type Ledger } from "@/lib/review/finding";
import { hasVerdict } from "@/lib/review/pass";
import { passPlanSchema } from "@/lib/review/plan";
import type { Transaction } from "./client";
import type { Prisma } from "./generated/client";

const AUTHOR = { select: { id: true, kind: true, name: true } } as const;
const linesSchema = z.object({ side: z.enum(["head", "base"]), start: z.number(), end: z.number() });

/** Held until the transaction ends. Take it before changing anything that a verdict or a publication depends on. */
export async function lockSpace(tx: Transaction, spaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Space" WHERE id = ${spaceId} FOR NO KEY UPDATE`;
}

/** Oldest first. */
export async function loadFilings(tx: Transaction, where: Prisma.PlacementWhereInput): Promise<Filing[]> {
  const placements = await tx.placement.findMany({
    where,
    include: { finding: { include: { author: AUTHOR } } },
    orderBy: [{ finding: { createdAt: "asc" } }, { findingId: "asc" }],
  });
  return placements.map(({ finding, path, side, startLine, endLine, originalCode, suggestedCode }) => ({
    ...claimSchema.parse(finding),
    id: finding.id,
    author: finding.author,
    state: finding.state,
    mergedInto: finding.mergedIntoId,
    edit: findingEditSchema.nullable().parse(finding.edit),
    path,
    lines: side === null ? null : linesSchema.parse({ side, start: startLine, end: endLine }),
    originalCode,
    suggestedCode,
  }));
}

export async function loadLedger(tx: Transaction, passId: string): Promise<Ledger> {
  const filings = await loadFilings(tx, { passId });
  const opinions = await tx.opinion.findMany({
    where: { finding: { placements: { some: { passId } } } },
    include: { actor: AUTHOR },
    orderBy: { sequence: "asc" },
  });
  const rulings = await tx.ruling.findMany({
    where: { space: { passes: { some: { id: passId } } } },
    include: { actor: AUTHOR },
  });
  return {
    filings,
    opinions: opinions.map(({ findingId, actor, stance, reason }) => ({
      filingId: findingId,
      author: actor,
      stance,
      reason,
    })),
    rulings: rulings.map(({ key, sideId, actor }) => ({ key, sideId, by: actor })),
  };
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
    select: { plan: true, runId: true },
  });
  if (pass.plan === null) return null;
  return assess({
    plan: passPlanSchema.parse(pass.plan),
    ledger: await loadLedger(tx, passId),
    agentRuns: await loadAgentRuns(tx, pass.runId),
  });
}

/** Brings the copy of the verdict that lists read up to date. Call it, under `lockSpace`, after any change to findings. */
export async function refreshVerdict(tx: Transaction, passId: string): Promise<void> {
  const { status } = await tx.pass.findUniqueOrThrow({ where: { id: passId }, select: { status: true } });
  const assessment = hasVerdict(status) ? await loadAssessment(tx, passId) : null;
  if (assessment)
    await tx.pass.update({ where: { id: passId }, data: { verdict: assessment.verdict }, select: { id: true } });
}
